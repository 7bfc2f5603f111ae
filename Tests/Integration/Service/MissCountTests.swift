import FingerKey
import FingerKeyDBus
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct MissCountTests {
  private let threeMisses: [String] = ["wrong", "wrong", "wrong"]

  @Test func aMatchAfterTwoMissesSucceedsAndClearsTheCount() async throws {
    try await Desk.ready { desk in
      let call = desk.begin(.signIn())
      for finger in ["wrong", "wrong", "index"] {
        await call.next { $0.kind == .waiting }
        try desk.reader.touch(finger)
      }
      try await call.value
      #expect(call.received.map(\.kind) == [.waiting, .miss, .waiting, .miss, .waiting])
      #expect(call.received.map(\.triesLeft) == [3, 2, 2, 1, 1])
      #expect(try await desk.misses == 0)
    }
  }

  @Test func pausesDoubleAndEndInALockOutAcrossRestartsAndReboots() async throws {
    try await Desk.ready { desk in
      let platform = desk.platform
      for (boot, pause) in [("first", 30), ("second", 60)] {
        #expect(await desk.reason(.signIn(), with: threeMisses) == .tooManyAttempts)
        try await desk.restart {
          guard boot == "second" else { return }
          platform.clock.boot = boot
          platform.clock.uptime = .zero
        }
        // Setting the date does not shorten a pause.
        platform.clock.date += 3600
        platform.pass(pause - 1)
        #expect(await desk.reasons() == [.tooManyAttempts, .tooManyAttempts])
        platform.pass(1)
      }

      #expect(await desk.reason(.token(), with: threeMisses) == .lockedOut)
      try await desk.restart { platform.clock.boot = "third" }
      platform.pass(day)
      let guessing = await refusal { try await desk.alice.unlock(password: Secret("wrong")) }
      #expect(guessing?.reason == .wrongPassword)
      try await desk.call("NoteSignIn", .string("sudo"))
      #expect(await desk.reasons() == [.lockedOut, .lockedOut])

      try await desk.alice.unlock(password: password)
      #expect(await desk.reasons() == [nil, nil])
    }
  }

  @Test func oneCountCoversEveryPromptOfOneUser() async throws {
    try await Desk.ready { desk throws in
      #expect(await desk.reason(.token(), with: threeMisses, .oneAttempt) == .tooManyAttempts)
      #expect(await desk.reason(.verify, with: threeMisses, .oneAttempt) == .tooManyAttempts)
      #expect(try await desk.alice.status(readers: false).triesLeft == 1)

      let nineAttempts = Prompt(reason: nil, attempts: 9)
      let reason = await desk.reason(.signIn(), with: ["wrong", "index"], nineAttempts)
      #expect(reason == .tooManyAttempts)
      #expect(try await desk.misses == 3)
      #expect(try await desk.bob.status(readers: false).triesLeft == 3)
    }
  }

  @Test func badScansFaultsCancelsAndTimeOutsDoNotCountAsMisses() async throws {
    try await Desk.ready { desk in
      let call = try await desk.armed(.signIn())
      try desk.reader.send("RETRY 1")
      #expect(await call.next()?.kind == .retry)
      try desk.reader.send("ERROR 0")
      #expect(await call.reason == .readerError)

      #expect(await desk.reason(.signIn(), with: []) == .cancelled)
      let untouched = desk.begin(.signIn(), Prompt(reason: nil, timeout: .seconds(1)))
      #expect(await untouched.reason == .timedOut)

      try await desk.restart()
      #expect(try await desk.misses == 0)
    }
  }

  @Test func cancellingDoesNotHideAMiss() async throws {
    try await Desk.ready { desk in
      let listener = try desk.bench.connect()
      let results = Mailbox<Bool>()
      try listener.subscribe("member='VerifyStatus'") { _ in results.post(true) }
      try await listener.call("GetId", on: .messageBus)

      let call = try await desk.armed(.signIn())
      try desk.reader.touch("wrong")
      _ = await results.next()
      call.cancel()
      #expect(await call.reason == .cancelled)

      try await desk.restart()
      #expect(try await desk.misses == 1)
    }
  }

  @Test(arguments: [true, false])
  func aMissCountsEvenIfTheAccountCannotBeReadJustThen(restarts: Bool) async throws {
    try await Desk.ready { desk in
      let call = try await desk.armed(.signIn())
      let account = desk.platform.accounts.removeValue(forKey: "alice")
      try desk.reader.touch("wrong")
      await call.next { $0.kind == .waiting }
      try desk.reader.touch("index")
      #expect(await call.reason == .accountLocked)

      if restarts {
        try await desk.restart()
      }
      desk.platform.accounts["alice"] = account
      #expect(try await desk.misses == 1)
    }
  }

  /// A virtual finger never rests on the reader, so the stand-in acts as a reader that scans
  /// whatever lies on it.
  @Test(arguments: [true, false])
  func oneRestingFingerCostsOneMiss(readerReportsPresence: Bool) async throws {
    try await Desk.run(readers: nil) { desk in
      let fprintd = try await desk.standIn()
      let restingTime: Duration = .milliseconds(readerReportsPresence ? 1500 : 200)
      var isFingerDown = true
      let reportPresence: @EventLoop () throws -> Void = {
        guard readerReportsPresence else { return }
        let change: [BusValue] = [
          .string(StandIn.device.interface),
          .dictionary(["finger-present": .bool(isFingerDown)]),
        ]
        let source = StandIn.device.with(interface: BusTarget.properties)
        try fprintd.bus.broadcast("PropertiesChanged", from: source, change)
      }
      fprintd.before["VerifyStart"] = {
        guard isFingerDown else { return }
        try reportPresence()
        try fprintd.status("verify-no-match")
        Watch(at: timeSinceBoot() + restingTime) {
          isFingerDown = false
          try? reportPresence()
        }
      }

      let call = desk.begin(.verify)
      await call.next { $0.kind == .waiting }
      #expect(try await desk.misses == 1)
      call.cancel()
      _ = await call.reason
      #expect(try await desk.misses == 1)
    }
  }

  @Test func lockingNeedsThePasswordAndErasesNothing() async throws {
    try await Desk.ready { desk in
      try await desk.alice.lock()
      #expect(await desk.reasons() == [.lockedOut, .lockedOut])
      #expect(try await desk.alice.status().needsPassword)
      let advice = try await desk.call("NoteSignIn", .string("sudo"))
      #expect(advice == [.dictionary(["wants-password": .bool(true)])])

      try await desk.alice.unlock(password: password)
      #expect(try await desk.token() == "old")
    }
  }
}
