import FingerKey
import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct FloodTests {
  private let service = BusTarget.service(ServiceLocations.bus)
  private let alice = BusValue.dictionary(["user": .string("alice")])

  @Test func aFloodIsShownUntilItEbbs() async throws {
    try await Desk.run(readers: nil) { desk in
      let bus = try desk.bench.connect()
      var isOn: Bool?
      while isOn == nil {
        for _ in 0..<1000 { bus.emit("Noise", to: service, []) }
        isOn = await desk.host.floods.next(until: timeSinceBoot() + .seconds(1))
      }
      #expect(isOn == true)
      while await desk.host.floods.next() == true {}
      #expect(try await desk.misses == 0)
    }
  }

  @Test func behindSixteenUnidentifiedCallsEachConnectionGetsOneSmallOne() async throws {
    try await Desk.run(readers: nil) { desk in
      let large = [BusValue.string(notes.name), .bytes(Secret([UInt8](repeating: 1, count: 8192))), alice]
      let plans = [(16, "ListCredentials", [alice]), (2, "ListCredentials", [alice]), (1, "StoreToken", large)]
      // The service shares this thread, so it reads none of them until all are there.
      let calls = try plans.flatMap { count, method, arguments in
        let bus = try desk.bench.connect()
        let calls = (0..<count).map { _ in bus.start(method, on: service, arguments, timeout: .seconds(60)) }
        try bus.blockUntilRouted()
        return calls
      }
      for call in calls.dropLast(2) { #expect(try await call.reply().values == [.dictionaries([])]) }
      for call in calls.suffix(2) {
        #expect(await #expect(throws: BusError.self) { try await call.reply() }?.name == Reason.busy.errorName)
      }
    }
  }

  @Test func aFullQueueKeepsNoLockOrRevocationOut() async throws {
    try await Desk.ready { desk throws in
      try await desk.restart()  // A call that is still giving the reader back would take one of the places.
      let (arrivals, turns) = (Mailbox<Bool>(), (0..<16).map { _ in Mailbox<Bool>() })
      var waiting = turns[...]
      desk.host.beforeReadingLog = {
        arrivals.post(true)
        _ = await waiting.popFirst()?.next()
      }
      defer { for turn in turns { turn.post(true) } }
      for _ in turns {
        _ = try desk.bench.connect().start("GetLog", on: service, [alice])
        _ = await arrivals.next()
      }
      #expect(await refusal { try await desk.alice.credentials() }?.reason == .busy)
      try await desk.alice.lock()
      try await desk.call("NotePasswordChange")
      #expect(try await desk.alice.revoke(user: "alice") == 2)
    }
  }

  @Test func signalsPiledOnTopOfAMissDoNotHideIt() async throws {
    try await Desk.run(readers: nil) { desk in
      let fprintd = try await desk.standIn()
      let call = try await desk.armed(.verify)
      // From one connection, so that the bus keeps the order: the pile, the no-match, and what ends the prompt.
      let session = BusTarget.service(fprintd.claimer)
      for _ in 0..<5000 { fprintd.bus.emit("Noise", to: session, []) }
      try fprintd.status("verify-no-match")
      _ = fprintd.bus.start("Lock", on: service, [alice])
      // The service shares this thread. It reads nothing until the bus has routed it all.
      try fprintd.bus.blockUntilRouted()
      #expect(await refusal { try await call.value }?.reason == .lockedOut)
      #expect(try await desk.misses == 1)
    }
  }
}
