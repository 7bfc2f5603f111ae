import FingerKey
import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct FloodTests {
  /// Sends signals until the service says whether it is flooded, and returns what it says.
  private func flood(_ desk: Desk, from bus: Bus) async -> Bool {
    while true {
      for _ in 0..<1000 {
        bus.emit("Noise", to: serviceTarget, [])
      }
      let deadline = timeSinceBoot() + .seconds(1)
      if let isFlooded = await desk.platform.floods.next(until: deadline) { return isFlooded }
    }
  }

  /// Sends `count` equal calls. The service shares this thread, so it reads none of them
  /// until the test waits.
  private func send(
    _ count: Int,
    _ method: String,
    _ arguments: [BusValue],
    from bus: Bus
  ) throws -> [PendingCall] {
    let calls = (0..<count).map { _ in
      bus.start(method, on: serviceTarget, arguments, timeout: generousTimeout)
    }
    try bus.blockUntilRouted()
    return calls
  }

  @Test func aFloodIsPublishedUntilItEnds() async throws {
    try await Desk.run(readers: nil) { desk in
      let bus = try desk.bench.connect()
      #expect(await flood(desk, from: bus))
      while let isFlooded = await desk.platform.floods.next(), isFlooded {}
      #expect(try await desk.misses == 0)
    }
  }

  @Test func duringAFloodARefusalHasOnlyItsEnglishText() async throws {
    try await Desk.run(readers: nil) { desk in
      let before = await refusal { try await desk.touch(.token()) }
      #expect(before?.details.count == 1)

      let bus = try desk.bench.connect()
      #expect(await flood(desk, from: bus))
      let during = await refusal { try await desk.touch(.token()) }
      #expect(during == before)
      #expect(during?.details.count == 0)
    }
  }

  @Test func behindSixteenUnidentifiedCallsEachConnectionGetsOneSmallOne() async throws {
    try await Desk.run(readers: nil) { desk in
      let bench = desk.bench
      let largeSecret = Secret([UInt8](repeating: 1, count: 8192))
      let largeArguments: [BusValue] = [.string(notes.name), .bytes(largeSecret), forAlice]
      var calls = try send(16, "ListCredentials", [forAlice], from: bench.connect())
      calls += try send(2, "ListCredentials", [forAlice], from: bench.connect())
      calls += try send(1, "StoreToken", largeArguments, from: bench.connect())

      for call in calls.dropLast(2) {
        #expect(try await call.reply().values == [.dictionaries([])])
      }
      for call in calls.suffix(2) {
        let error = await #expect(throws: BusError.self) { try await call.reply() }
        #expect(error?.name == Reason.busy.errorName)
      }
    }
  }

  @Test func tooManyRequestsCauseNoExtraSignal() async throws {
    try await Desk.run(readers: nil) { desk in
      let bus = try desk.bench.connect()
      var events: [String?] = []
      try bus.onProgress { events.append($0) }

      let calls = try send(17, "ListCredentials", [forAlice], from: bus)
      let error = await #expect(throws: BusError.self) { try await calls[16].reply() }
      #expect(error?.name == Reason.busy.errorName)
      for call in calls.dropLast() {
        try await call.reply()
      }
      #expect(events == [])

      _ = try? await bus.call("GetApp", on: serviceTarget, [.string(""), forAlice])
      #expect(events == ["refused"])
    }
  }

  @Test func aFullQueueKeepsNoLockOrRevocationOut() async throws {
    try await Desk.ready { desk throws in
      // A call that is still releasing the reader would take one of the places.
      try await desk.restart()
      let arrivals = Mailbox<Bool>()
      let blockers = (0..<16).map { _ in Mailbox<Bool>() }
      var unusedBlockers = blockers[...]
      desk.platform.beforeReadingLog = {
        arrivals.post(true)
        _ = await unusedBlockers.popFirst()?.next()
      }
      defer {
        for blocker in blockers { blocker.post(true) }
      }
      for _ in blockers {
        _ = try desk.bench.connect().start("GetLog", on: serviceTarget, [forAlice])
        _ = await arrivals.next()
      }

      #expect(await refusalReason { try await desk.alice.credentials() } == .busy)
      try await desk.alice.lock()
      try await desk.call("NotePasswordChange")
      #expect(try await desk.alice.revoke(user: "alice") == 2)
    }
  }

  @Test func manySignalsBeforeAMissDoNotHideIt() async throws {
    try await Desk.run(readers: nil) { desk in
      let fprintd = try await desk.standIn()
      let call = try await desk.armed(.verify)
      // All come from one connection, so that the bus keeps their order: the signals, the no-match,
      // and the call that ends the prompt.
      let claimer = BusTarget.service(fprintd.claimer)
      for _ in 0..<5000 {
        fprintd.bus.emit("Noise", to: claimer, [])
      }
      try fprintd.status("verify-no-match")
      _ = fprintd.bus.start("Lock", on: serviceTarget, [forAlice])
      // The service shares this thread, so it reads nothing until the bus has routed everything.
      try fprintd.bus.blockUntilRouted()

      #expect(await call.reason == .lockedOut)
      #expect(try await desk.misses == 1)
    }
  }
}
