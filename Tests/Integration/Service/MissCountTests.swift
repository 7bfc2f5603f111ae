import FingerKey
import FingerKeyDBus
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct MissCountTests {
  private let thrice = ["wrong", "wrong", "wrong"]

  @Test func missMissMatchOpensAndClearsTheCount() async throws {
    try await Desk.ready { desk in
      let call = desk.begin(.signIn())
      for finger in ["wrong", "wrong", "index"] {
        await call.next { $0.kind == .waiting }
        try desk.reader.touch(finger)
      }
      try await call.value
      #expect(call.heard.map(\.kind) == [.waiting, .miss, .waiting, .miss, .waiting])
      #expect(call.heard.map(\.triesLeft) == [3, 2, 2, 1, 1])
      #expect(try await desk.misses == 0)
    }
  }

  @Test func pausesDoubleAndEndInALockOutAcrossRestartsAndReboots() async throws {
    try await Desk.ready { desk in
      for (boot, pause) in [("first", 30), ("second", 60)] {
        #expect(await desk.reason(.signIn(), with: thrice) == .tooManyAttempts)
        try await desk.restart {
          if boot == "second" { (desk.host.clock.boot, desk.host.clock.uptime) = (boot, .zero) }
        }
        desk.host.clock.date += 3600
        desk.host.pass(pause - 1)
        #expect(await desk.reasons() == [.tooManyAttempts, .tooManyAttempts])
        desk.host.pass(1)
      }
      #expect(await desk.reason(.token(), with: thrice) == .lockedOut)
      try await desk.restart { desk.host.clock.boot = "third" }
      desk.host.pass(day)
      #expect(await refusal { try await desk.alice.unlock(password: Secret("wrong")) }?.reason == .wrongPassword)
      try await desk.call("NoteSignIn", .string("sudo"))
      #expect(await desk.reasons() == [.lockedOut, .lockedOut])
      try await desk.alice.unlock(password: password)
      #expect(await desk.reasons() == [nil, nil])
    }
  }

  @Test func oneCountCoversEveryPromptOfOneUser() async throws {
    try await Desk.ready { desk throws in
      let once = Prompt(reason: nil, attempts: 1)
      #expect(await desk.reason(.token(), with: thrice, once) == .tooManyAttempts)
      #expect(await desk.reason(.verify, with: thrice, once) == .tooManyAttempts)
      #expect(try await desk.alice.status(readers: false).triesLeft == 1)
      #expect(
        await desk.reason(.signIn(), with: ["wrong", "index"], Prompt(reason: nil, attempts: 9)) == .tooManyAttempts)
      #expect(try await desk.misses == 3)
      #expect(try await Client(user: "bob", busAddress: desk.bench.address).status(readers: false).triesLeft == 3)
    }
  }

  @Test func badScansFaultsCancelsAndTimeOutsAreNoMisses() async throws {
    try await Desk.ready { desk in
      let call = try await desk.armed(.signIn())
      try desk.reader.send("RETRY 1")
      #expect(await call.next()?.kind == .retry)
      try desk.reader.send("ERROR 0")
      #expect(await refusal { try await call.value }?.reason == .readerError)
      #expect(await desk.reason(.signIn(), with: []) == .cancelled)
      let unanswered = desk.begin(.signIn(), Prompt(reason: nil, timeout: .seconds(1)))
      #expect(await refusal { try await unanswered.value }?.reason == .timedOut)
      try await desk.restart()
      #expect(try await desk.misses == 0)
    }
  }

  @Test func cancellingHidesNoMiss() async throws {
    try await Desk.ready { desk in
      let (listener, heard) = (try desk.bench.connect(), Mailbox<Bool>())
      try listener.subscribe("member='VerifyStatus'") { _ in heard.post(true) }
      try await listener.call("GetId", on: .driver)
      let call = try await desk.armed(.signIn())
      try desk.reader.touch("wrong")
      _ = await heard.next()
      call.cancel()
      #expect(await refusal { try await call.value }?.reason == .cancelled)
      try await desk.restart()
      #expect(try await desk.misses == 1)
    }
  }

  @Test(arguments: [true, false])
  func aMissCountsEvenIfTheAccountCannotBeReadJustThen(restarts: Bool) async throws {
    try await Desk.ready { desk in
      let call = try await desk.armed(.signIn())
      let account = desk.host.accounts.removeValue(forKey: "alice")
      try desk.reader.touch("wrong")
      await call.next { $0.kind == .waiting }
      try desk.reader.touch("index")
      #expect(await refusal { try await call.value }?.reason == .accountLocked)
      if restarts { try await desk.restart() }
      desk.host.accounts["alice"] = account
      #expect(try await desk.misses == 1)
    }
  }

  /// A virtual finger never rests, so the stand-in plays a reader that scans whatever lies on it.
  @Test(arguments: [true, false])
  func oneRestingFingerCostsOneMiss(readerTellsOfIt: Bool) async throws {
    try await Desk.run(readers: nil) { desk in
      let fprintd = try await desk.standIn()
      var isDown = true
      let tell: @EventLoop () throws -> Void = {
        guard readerTellsOfIt else { return }
        let change: [BusValue] = [.string(StandIn.device.interface), .dictionary(["finger-present": .bool(isDown)])]
        try fprintd.bus.broadcast(
          "PropertiesChanged", from: StandIn.device.with(interface: BusTarget.properties), change)
      }
      fprintd.before["VerifyStart"] = {
        guard isDown else { return }
        try tell()
        try fprintd.status("verify-no-match")
        Watch(at: timeSinceBoot() + .milliseconds(readerTellsOfIt ? 1500 : 200)) {
          isDown = false
          try? tell()
        }
      }
      let call = desk.begin(.verify)
      await call.next { $0.kind == .waiting }
      #expect(try await desk.misses == 1)
      call.cancel()
      _ = await refusal { try await call.value }
      #expect(try await desk.misses == 1)
    }
  }

  @Test func lockingNeedsThePasswordAndErasesNothing() async throws {
    try await Desk.ready { desk in
      try await desk.alice.lock()
      #expect(await desk.reasons() == [.lockedOut, .lockedOut])
      #expect(try await desk.alice.status().needsPassword)
      #expect(try await desk.call("NoteSignIn", .string("sudo")) == [.dictionary(["wants-password": .bool(true)])])
      try await desk.alice.unlock(password: password)
      #expect(try await desk.token() == "old")
    }
  }
}
