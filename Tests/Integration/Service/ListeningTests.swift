import FingerKey
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyTestSupport
import Testing

/// A lock screen's call with `keep-listening`.
@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct ListeningTests {
  @Test func onlyALockerOutlastsTheTimeOut() async throws {
    try await Desk.ready { desk in
      desk.platform.settingsText = "timeout = 1s\nshort-timeout = 1s"
      #expect(try await ListeningLocker(on: desk, service: "sudo").error == "TimedOut")

      let locker = try ListeningLocker(on: desk)
      try await locker.expect("waiting")
      await EventLoop.sleep(for: .seconds(2))
      try desk.reader.touch("index")
      #expect(await locker.error == nil)
    }
  }

  @Test func aPauseInterruptsTheScanAndALockOutEndsTheCall() async throws {
    try await Desk.ready { desk in
      let locker = try ListeningLocker(on: desk)
      for pauseSeconds in [30, 60] {
        try await miss(times: 3, at: locker, on: desk)
        try await locker.expect("interrupted too-many-attempts")
        desk.platform.pass(pauseSeconds)
        desk.platform.seatsChanged()
      }
      try await miss(times: 3, at: locker, on: desk)
      #expect(await locker.error == "LockedOut")
      #expect(try await desk.misses == 9)
    }
  }

  @Test func aCallThatBeginsDuringAPauseScansAfterIt() async throws {
    try await Desk.ready { desk in
      #expect(await desk.reason(.signIn(), with: ["thumb", "thumb", "thumb"]) == .tooManyAttempts)
      let locker = try ListeningLocker(on: desk)
      try await locker.expect("interrupted too-many-attempts")
      try await desk.alice.unlock(password: password)
      try await locker.unlock(on: desk)
    }
  }

  @Test func aReaderThatAnotherProgramHoldsIsWaitedFor() async throws {
    try await Desk.ready { desk in
      try await desk.restart()
      let direct = try await desk.bench.verifying()
      let locker = try ListeningLocker(on: desk)
      try await locker.expect("interrupted busy")
      direct.cancel()
      try await locker.unlock(on: desk)
    }
  }

  @Test func aLateReaderAndARestartOfFprintdOnlyInterrupt() async throws {
    try await Desk.run(readers: [.plain]) { desk in
      try await desk.touch(.enable)
      try await desk.restart { desk.bench.fprintd?.kill() }
      try await desk.bench.startFprintd([])
      let locker = try ListeningLocker(on: desk)
      try await locker.expect("interrupted no-reader")

      for _ in 1...2 {
        desk.bench.fprintd?.kill()
        try await desk.bench.startFprintd([.plain])
        try await locker.expect("waiting")
      }
      try desk.reader.touch("index")
      #expect(await locker.error == nil)
    }
  }

  @Test func theLidAndSleepOnlyInterruptAndWaitingIsNotLogged() async throws {
    try await Desk.ready { desk in
      let prepareForSleep = try await desk.bench.logind()
      try await desk.restart()
      let entriesBefore = desk.platform.journal.count
      desk.platform.isLidClosed = true
      let locker = try ListeningLocker(on: desk)
      try await locker.expect("interrupted lid-closed")
      desk.platform.isLidClosed = false
      try await locker.expect("waiting")

      try prepareForSleep(true)
      try await locker.expect("resting")
      #expect(desk.platform.journal.count == entriesBefore)
      try prepareForSleep(false)
      try await locker.unlock(on: desk)
      #expect(!locker.received.contains("interrupted reader-error"))
    }
  }

  @Test func aLockerInTheBackgroundLeavesTheReaderToOthers() async throws {
    try await Desk.ready { desk in
      let locker = try ListeningLocker(on: desk)
      try await locker.expect("waiting")
      desk.platform.origin.place = .backgroundSession
      desk.platform.seatsChanged()
      try await locker.expect("interrupted not-local")
      #expect(try await desk.bench.verify(touch: "index") == .match)

      desk.platform.origin.place = .activeSession(belongsToUser: true)
      desk.platform.seatsChanged()
      try await locker.unlock(on: desk)
    }
  }

  @Test(arguments: ["PasswordChanged", "AccountLocked", "NotLocal", "DisabledByAdmin", "NotAllowed", "Idle"])
  func aMatchAfterHoursStillHasToPassEveryRule(expected: String) async throws {
    try await Desk.ready { desk in
      let locker = try ListeningLocker(on: desk)
      try await locker.expect("waiting")
      switch expected {
      case "PasswordChanged": desk.platform.setPassword("another")
      case "AccountLocked": desk.platform.accounts["alice"]?.shadow?.expiry = 1
      case "NotLocal": desk.platform.origin.place = .elsewhere
      case "DisabledByAdmin": desk.platform.settingsText = "enabled = no"
      case "NotAllowed": desk.platform.settingsText = "empty-password-services = sddm"
      default: desk.platform.pass(7 * day)
      }
      try desk.reader.touch("index")
      #expect(await locker.error == expected)
    }
  }

  @Test func oneTouchAnswersOneLockerAndTheOtherListensAgain() async throws {
    try await Desk.ready { desk in
      let first = try ListeningLocker(on: desk)
      try await first.expect("waiting")
      let second = try ListeningLocker(on: desk)
      try await first.expect("interrupted busy")
      try await second.unlock(on: desk)
      try await first.unlock(on: desk)
    }
  }

  @Test func aLockerThatLeavesFreesTheReader() async throws {
    try await Desk.ready { desk in
      let locker = try ListeningLocker(on: desk)
      try await locker.expect("waiting")
      #expect(await desk.reason(.token()) == .busy)

      let ended = Mailbox<Bool>()
      desk.platform.onLog = { ended.post(true) }
      locker.leave()
      _ = await ended.next()
      #expect(await desk.reasons() == [nil, nil])
    }
  }

  @Test(arguments: [true, false])
  func aWarmReaderRestsUntilItsWatcherReportsActivityOrLeaves(leaves: Bool) async throws {
    try await Desk.run { desk in
      // A watcher speaks only for its own uid.
      desk.platform.callerUID = desk.platform.accounts["alice"]?.uid
      try await desk.touch(.enable)
      try await desk.restart()

      let watcher = try desk.bench.connect()
      let restingSignals = Mailbox<Bool>()
      try watcher.subscribe("member='Resting'") { _ in restingSignals.post(true) }
      try await watcher.call("WatchActivity", on: serviceTarget, [.dictionary([:])])

      // This temperature allows a scan of about four seconds.
      let readerName = try await desk.bench.listed().name
      desk.platform.heatByReader[readerName] = ReaderHeat(temperature: 0.6415, time: desk.platform.timeAwake())
      let locker = try ListeningLocker(on: desk)
      try await locker.expect("waiting")
      desk.platform.skippedTimeAwake += .seconds(30)
      try await locker.expect("resting")
      _ = await restingSignals.next()

      desk.platform.skippedTimeAwake += .seconds(600)
      if leaves {
        watcher.close()
      } else {
        try await watcher.call("ReportActivity", on: serviceTarget, [.dictionary([:])])
      }
      try await locker.unlock(on: desk)
    }
  }

  @Test func anExplanationNamesTheRefusalAndLeavesNoTrace() async throws {
    try await Desk.ready { desk in
      @EventLoop func explanation(for service: String) async throws -> SignInExplanation {
        let values = try await desk.call("ExplainSignIn", .string(service))
        return SignInExplanation(try #require(values.first?.dictionary))
      }

      #expect(try await explanation(for: "swaylock").refusal == nil)
      #expect(try await explanation(for: "sshd").refusal?.reason == .notAllowed)
      try await desk.alice.lock()
      let entriesBefore = desk.platform.journal.count
      #expect(try await explanation(for: "swaylock").refusal?.reason == .lockedOut)
      #expect(desk.platform.journal.count == entriesBefore)
    }
  }

  private func miss(times: Int, at locker: ListeningLocker, on desk: Desk) async throws {
    for _ in 0..<times {
      try await locker.expect("waiting")
      try desk.reader.touch("thumb")
    }
  }
}
