import FingerKey
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyTestSupport
import Fprint
import Glibc
import Testing

/// Refusals that last only as long as their cause.
@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct ObstacleTests {
  private struct TemporaryObstacle {
    let reason: Reason
    let add: @EventLoop () -> Void

    init(_ reason: Reason, add: @escaping @EventLoop () -> Void) {
      self.reason = reason
      self.add = add
    }
  }

  @Test func anObstacleRefusesEveryTouchAndRevokesNothing() async throws {
    try await Desk.ready { desk throws in
      let platform = desk.platform
      let prints = desk.bench.folder["prints/alice"]
      let usualAccounts = platform.accounts
      let usualOrigin = platform.origin
      let obstacles = [
        TemporaryObstacle(.disabledByAdmin) { platform.settingsText = "enabled = no" },
        TemporaryObstacle(.disabledByAdmin) { platform.settingsText = "attempts = many" },
        TemporaryObstacle(.accountLocked) {
          platform.accounts["alice"]?.shadow?.hash = Secret("!$test$salt$secret")
        },
        TemporaryObstacle(.accountLocked) { platform.accounts["alice"]?.shadow?.expiry = 1 },
        TemporaryObstacle(.notLocal) { platform.origin.place = .elsewhere },
        TemporaryObstacle(.notLocal) { platform.screenLock = .locked },
        TemporaryObstacle(.notLocal) { platform.screenLock = .unknown },
        TemporaryObstacle(.accountLocked) {
          platform.accounts["alice"]?.passwordField = Secret("!")
        },
        TemporaryObstacle(.accountLocked) {
          platform.accounts["alice"]?.shadow?.hash = Secret("*$test$salt$secret")
        },
        TemporaryObstacle(.lidClosed) { platform.isLidClosed = true },
        TemporaryObstacle(.enrollmentUnknown) { chown(prints, 1000, 0) },
      ]
      for obstacle in obstacles {
        obstacle.add()
        #expect(await desk.reasons() == [obstacle.reason, obstacle.reason])
        #expect(await desk.reason(.enable) == obstacle.reason)
        #expect(await desk.reason(.store("new")) == obstacle.reason)
        #expect(try await desk.alice.status().obstacle?.reason == obstacle.reason)

        platform.settingsText = ""
        platform.accounts = usualAccounts
        platform.origin = usualOrigin
        platform.screenLock = .unlocked
        platform.isLidClosed = false
        chown(prints, 0, 0)
        #expect(try await desk.token() == "old")
      }
      #expect(await desk.reason(.signIn()) == nil)
    }
  }

  @Test func aBadSettingIsNamedInTheRefusalAndTheStatus() async throws {
    try await Desk.run { desk throws in
      desk.platform.settingsText = "# ours\natempts = 1"
      let refused = try #require(await refusal { try await desk.touch(.verify) })
      #expect(refused.message.contains("line 2"))
      let settingsError = try #require(try await desk.alice.status().settingsError)
      #expect(settingsError.contains("line 2"))
    }
  }

  @Test(arguments: [nil, []] as [[VirtualReader.Model]?])
  func withoutFprintdOrAReaderThereIsNoReader(readers: [VirtualReader.Model]?) async throws {
    try await Desk.run(readers: readers) { desk throws in
      #expect(await desk.reason(.enable) == .noReader)
      #expect(try await desk.alice.status().support == .noReader)
    }
  }

  @Test func aUserWithoutFingersIsNotEnrolled() async throws {
    try await Desk.run { desk throws in
      let bob = desk.bob
      #expect(try await desk.alice.status().support == .ready)
      #expect(try await bob.status().support == .notEnrolled)
      let bobVerifies = Touch { _, prompt in try await bob.verify(prompt: prompt) }
      #expect(await desk.reason(bobVerifies) == .notEnrolled)
    }
  }

  @Test func theReaderThatHasThePrintsIsUsedAndADockedOneWorksUnderAClosedLid() async throws {
    try await Desk.run(readers: [.plain, .chip]) { desk in
      #expect(await desk.reason(.verify) == nil)
      #expect(await desk.reason(.verify, Prompt(reason: nil, reader: "storage")) == .notEnrolled)
      #expect(await desk.reason(.verify, Prompt(reason: nil, reader: "none such")) == .noReader)

      try await desk.restart { try await desk.bench.enroll() }
      desk.reader = desk.bench.chip
      desk.platform.settingsText = "reader = Storage"
      #expect(await desk.reason(.verify) == nil)

      desk.platform.settingsText = "docked-readers = Storage"
      desk.platform.isLidClosed = true
      #expect(await desk.reason(.verify) == nil)
    }
  }

  @Test func anotherUserDoesNotLearnWhichAppHoldsTheReader() async throws {
    try await Desk.ready { desk in
      let holder = try await desk.armed(.token())
      for (user, learnsApp) in [("alice", true), ("bob", false)] {
        let refused = await refusal { try await desk.client(for: user).verify(prompt: .plain) }
        #expect(refused?.reason == .busy)
        #expect(refused?.message.containsIgnoringCase(notes.name) == learnsApp)
      }
      holder.cancel()
    }
  }

  @Test func aReaderThatAnotherProgramHoldsIsBusy() async throws {
    try await Desk.run { desk in
      let otherProgram = try await desk.bench.verifying()
      #expect(await desk.reason(.verify) == .busy)
      otherProgram.cancel()
      _ = try? await otherProgram.value
      #expect(await desk.reason(.verify) == nil)
    }
  }

  @Test(
    arguments: [
      (false, [], nil),
      (true, [], .enrollmentUnknown),
      (false, ["left-thumb"], .enrollmentUnknown),
      (false, ["WINBIO_FINGER_UNSPECIFIED_POS_01"], .enrollmentUnknown),
    ] as [(Bool, [String], Reason?)])
  func aMatchCountsOnlyIfThePrintStoreHasEveryListedFinger(
    isOpenFprintd: Bool,
    alsoListed: [String],
    expected: Reason?
  ) async throws {
    try await Desk.run(readers: nil) { desk in
      let fprintd = try await desk.standIn(isOpenFprintd: isOpenFprintd)
      fprintd.fingers += alsoListed
      fprintd.whenArmed = { try fprintd.status("verify-match") }
      let call = desk.begin(.store("new"))
      #expect(await call.reason == expected)
    }
  }

  @Test func aFirstLoginNeedsThePassword() async throws {
    try await Desk.ready { desk in
      desk.platform.origin.place = .systemService
      desk.platform.origin.callerIsRoot = true
      desk.platform.origin.declaresLogin = true
      #expect(await desk.reason(.signIn("login")) == nil)
      desk.platform.isFirstLogin = true
      #expect(await desk.reason(.signIn("login")) == .firstLogin)
    }
  }

  @Test func requiredHardwareThatIsMissingLeavesTheOldToken() async throws {
    try await Desk.ready { desk throws in
      #expect(await desk.reason(.store("new", requireHardware: true)) == .keyUnavailable)
      desk.platform.settingsText = "require-tpm = yes"
      #expect(await desk.reason(.store("new")) == .keyUnavailable)
      desk.platform.settingsText = ""
      #expect(try await desk.token() == "old")
    }
  }

  @Test func whereAMissCannotBeStoredThereIsNoScan() async throws {
    try await Desk.ready { desk in
      let folder = desk.bench.folder
      await desk.stop()
      #expect(await desk.reason(.verify) == .serviceUnavailable)

      let database = try folder.read("state/state.db")
      try folder.write("not a database".utf8, to: "state/state.db")
      try await desk.start()
      #expect(await desk.reason(.verify, with: []) == .serviceUnavailable)

      try folder.write(database, to: "state/state.db")
      #expect(await desk.reasons() == [nil, nil])
    }
  }
}
