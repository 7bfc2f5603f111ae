import FingerKeyDBus
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@testable import FingerKey

/// A PAM host waits 2 s for the service and then leaves, which cancels its call.
@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct SlowAccountTests {
  /// Returns once the service has received the cancellation.
  private func cancelCalls(of caller: Bus) async {
    _ = try? await caller.call("Cancel", on: serviceTarget, [.dictionary([:])])
  }

  @Test func aCorrectPasswordClearsALockOutEvenIfItsCallerCancelled() async throws {
    try await Desk.ready { desk in
      try await desk.alice.lock()
      let caller = try desk.bench.connect()
      desk.platform.duringPasswordCheck = {
        // The check's own task gets cancelled, so another task has to wait for the reply.
        await EventLoop.start { await cancelCalls(of: caller) }.value
      }
      try await caller.call(
        "Unlock",
        on: serviceTarget,
        [.bytes(password), forAlice],
        timeout: generousTimeout)
      #expect(await desk.reasons() == [nil, nil])
    }
  }

  @Test func takingRightsAwaySurvivesASlowLookUpAndACallerThatCancelled() async throws {
    try await Desk.ready { desk in
      desk.platform.slowLookups = 1
      #expect(await refusal { try await desk.alice.credentials() } == .slowAccountLookup)

      let caller = try desk.bench.connect()
      desk.platform.slowLookups = 2
      desk.platform.duringLookup = { await cancelCalls(of: caller) }
      try await caller.call("Lock", on: serviceTarget, [forAlice], timeout: generousTimeout)
      desk.platform.duringLookup = {}
      #expect(await desk.reasons() == [.lockedOut, .lockedOut])
    }
  }

  @Test func aTokenThatIsReplacedWhileTheAccountIsReadIsNotReleased() async throws {
    try await Desk.ready { desk in
      let refresher = try desk.alice.openConnection()
      defer { refresher.close() }
      let app = BusValue.string(notes.name)
      let gettingPermit = Touch { client, prompt in
        try await client.call(
          .getToken,
          [app],
          options: ["refresh": .bool(true)],
          prompt: prompt,
          on: refresher)
      }
      try await desk.touch(gettingPermit)

      let call = try await desk.armed(.token())
      desk.platform.duringLookup = {
        desk.platform.duringLookup = {}
        _ = try? await desk.alice.call(.replaceToken, [app, .bytes(Secret("new"))], on: refresher)
      }
      try desk.reader.touch("index")
      #expect(await call.reason == .busy)
      #expect(try await desk.token() == "new")
    }
  }
}
