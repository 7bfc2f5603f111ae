import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@testable import FingerKey

/// A PAM host waits 2 s for the service and then leaves, which cancels its call.
@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct SlowAccountTests {
  private let service = BusTarget.service(ServiceLocations.bus)
  private let forAlice = BusValue.dictionary(["user": .string("alice")])

  /// Returns once the service has heard that the caller gave up.
  private func giveUp(_ caller: Bus) async { _ = try? await caller.call("Cancel", on: service, [.dictionary([:])]) }

  @Test func aCorrectPasswordLiftsALockOutEvenIfItsCallerGaveUp() async throws {
    try await Desk.ready { desk in
      try await desk.alice.lock()
      let caller = try desk.bench.connect()
      desk.host.duringPasswordCheck = { await EventLoop.start { await giveUp(caller) }.value }
      try await caller.call("Unlock", on: service, [.bytes(password), forAlice], timeout: .seconds(60))
      #expect(await desk.reasons() == [nil, nil])
    }
  }

  @Test func takingRightsAwayOutlastsASlowLookUpAndACallerThatGaveUp() async throws {
    try await Desk.ready { desk in
      desk.host.slowLookups = 1
      #expect(await refusal { try await desk.alice.credentials() } == .slowAccountLookup)
      let caller = try desk.bench.connect()
      desk.host.slowLookups = 2
      desk.host.duringLookup = { await giveUp(caller) }
      try await caller.call("Lock", on: service, [forAlice], timeout: .seconds(60))
      desk.host.duringLookup = {}
      #expect(await desk.reasons() == [.lockedOut, .lockedOut])
    }
  }

  @Test func aTokenThatIsReplacedWhileTheAccountIsReadDoesNotGoOut() async throws {
    try await Desk.ready { desk in
      let refresher = try desk.alice.openConnection()
      defer { refresher.close() }
      let app = BusValue.string(notes.name)
      try await desk.touch(
        Touch { try await $0.call("GetToken", [app], options: ["refresh": .bool(true)], $1, on: refresher) })
      let call = try await desk.armed(.token())
      desk.host.duringLookup = {
        desk.host.duringLookup = {}
        _ = try? await desk.alice.call("ReplaceToken", [app, .bytes(Secret("new"))], on: refresher)
      }
      try desk.reader.touch("index")
      #expect(await refusal { try await call.value }?.reason == .busy)
      #expect(try await desk.token() == "new")
    }
  }
}
