import FingerKeyCore
import FingerKeySystem
import Foundation
import Synchronization
import Testing

@testable import FingerKeyPlatform

/// A server that is down: every question to it blocks its thread until `recover`.
private final class DeadServer: Sendable {
  private let questions = Mutex(0)
  private let recovered = DispatchGroup()

  init() { recovered.enter() }

  var blockedThreads: Int { questions.withLock { $0 } }

  func block() {
    questions.withLock { $0 += 1 }
    recovered.wait()
  }

  func recover() { recovered.leave() }
}

@Suite(.timeLimit(.minutes(1))) @EventLoop
struct BlockedLookupTests {
  private nonisolated static let root = Account(name: "root", uid: 0, home: "/root", shadow: nil)
  private let server = DeadServer()

  /// Only root's account can be read without the server.
  private func machine() -> LinuxPlatform {
    LinuxPlatform(
      readAccount: { [server] query in
        if query != .name("root") { server.block() }
        return Self.root
      },
      examineHome: { [server] account in
        if account.home.hasPrefix("/nfs") { server.block() }
        return false
      })
  }

  @Test(arguments: [(false, 32), (true, 8)])
  func madeUpNamesBlockOnlySoManyThreadsAndALocalAccountIsStillRead(isUntrusted: Bool, limit: Int) async throws {
    defer { server.recover() }
    let machine = machine()
    let lookups = (0..<100).map { number in
      let query: AccountQuery = isUntrusted ? .untrustedName("nobody\(number)") : .name("nobody\(number)")
      return EventLoop.start { try? await machine.account(query) }
    }
    for lookup in lookups { #expect(await lookup.value == nil) }
    #expect(server.blockedThreads == limit)
    #expect(try await machine.account(.name("root"))?.uid == 0)
  }

  @Test func aHomeThatHangsNeedsThePasswordAndBlocksOneThread() async {
    defer { server.recover() }
    let machine = machine()
    let remote = Account(name: "ann", uid: 1000, home: "/nfs/ann", shadow: nil)
    #expect(await machine.homeNeedsPassword(of: remote))
    #expect(await machine.homeNeedsPassword(of: remote))
    #expect(server.blockedThreads == 1)
    #expect(await !machine.homeNeedsPassword(of: Self.root))
  }
}
