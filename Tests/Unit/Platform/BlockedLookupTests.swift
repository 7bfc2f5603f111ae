import FingerKeyCore
import FingerKeySystem
import Foundation
import Synchronization
import Testing

@testable import FingerKeyPlatform

/// A server that is down. Every request to it blocks its thread until `recover` is called.
private final class UnresponsiveServer: Sendable {
  private let requests = Mutex(0)
  private let recovery = DispatchGroup()

  init() {
    recovery.enter()
  }

  var blockedThreads: Int {
    requests.withLock { $0 }
  }

  func block() {
    requests.withLock { $0 += 1 }
    recovery.wait()
  }

  func recover() {
    recovery.leave()
  }
}

@Suite(.timeLimit(.minutes(1))) @EventLoop
struct BlockedLookupTests {
  private nonisolated static let root = Account(
    name: "root",
    uid: 0,
    home: "/root",
    shadow: nil
  )
  private let server = UnresponsiveServer()

  /// Only root's account, and homes outside `/nfs`, can be read without the server.
  private func makePlatform() -> LinuxPlatform {
    LinuxPlatform(
      readAccount: { [server] query in
        if query != .name("root") {
          server.block()
        }
        return Self.root
      },
      examineHome: { [server] account in
        if account.home.hasPrefix("/nfs") {
          server.block()
        }
        return false
      }
    )
  }

  @Test(arguments: [
    (false, 32),
    (true, 8),
  ])
  func inventedNamesBlockALimitedNumberOfThreadsAndALocalAccountIsStillRead(
    isUntrusted: Bool,
    limit: Int
  ) async throws {
    defer { server.recover() }
    let platform = makePlatform()

    let lookups = (0..<100).map { number in
      let name = "nobody\(number)"
      let query: AccountQuery = isUntrusted ? .untrustedName(name) : .name(name)
      return EventLoop.start {
        try? await platform.account(query)
      }
    }
    for lookup in lookups {
      #expect(await lookup.value == nil)
    }
    #expect(server.blockedThreads == limit)

    let local = try await platform.account(.name("root"))
    #expect(local?.uid == 0)
  }

  @Test func aHomeThatHangsNeedsThePasswordAndBlocksOneThread() async {
    defer { server.recover() }
    let platform = makePlatform()
    let remote = Account(
      name: "ann",
      uid: 1000,
      home: "/nfs/ann",
      shadow: nil
    )
    #expect(await platform.homeNeedsPassword(of: remote))
    #expect(await platform.homeNeedsPassword(of: remote))
    #expect(server.blockedThreads == 1)
    #expect(await !platform.homeNeedsPassword(of: Self.root))
  }
}
