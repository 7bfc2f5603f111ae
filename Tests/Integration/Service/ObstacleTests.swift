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
  @Test func anObstacleRefusesEveryTouchAndRevokesNothing() async throws {
    try await Desk.ready { desk throws in
      let (host, prints) = (desk.host, desk.bench.folder["prints/alice"])
      let obstacles: [(Reason, @EventLoop (Bool) -> Void)] = [
        (.disabledByAdmin, { host.settingsText = $0 ? "enabled = no" : "" }),
        (.disabledByAdmin, { host.settingsText = $0 ? "attempts = many" : "" }),
        (.accountLocked, { host.accounts["alice"]?.shadow?.hash = Secret(($0 ? "!" : "") + "$test$salt$secret") }),
        (.accountLocked, { host.accounts["alice"]?.shadow?.expiry = $0 ? 1 : -1 }),
        (.notLocal, { host.origin.place = $0 ? .elsewhere : .activeSession(isUsers: true) }),
        (.notLocal, { host.screenLock = $0 ? .locked : .unlocked }),
        (.notLocal, { host.screenLock = $0 ? .unknown : .unlocked }),
        (.accountLocked, { host.accounts["alice"]?.passwordField = Secret($0 ? "!" : "x") }),
        (.accountLocked, { host.accounts["alice"]?.shadow?.hash = Secret(($0 ? "*" : "") + "$test$salt$secret") }),
        (.lidClosed, { host.isLidClosed = $0 }),
        (.enrollmentUnknown, { chown(prints, $0 ? 1000 : 0, 0) }),
      ]
      for (reason, set) in obstacles {
        set(true)
        #expect(await desk.reasons() == [reason, reason])
        #expect([await desk.reason(.enable), await desk.reason(.store("new"))] == [reason, reason])
        #expect(try await desk.alice.status().obstacle?.reason == reason)
        set(false)
        #expect(try await desk.token() == "old")
      }
      #expect(await desk.reason(.signIn()) == nil)
    }
  }

  @Test func aBadSettingIsNamedInTheRefusalAndTheStatus() async throws {
    try await Desk.run { desk throws in
      desk.host.settingsText = "# ours\natempts = 1"
      #expect(await refusal { try await desk.touch(.verify) }?.message.contains("line 2") == true)
      #expect(try await desk.alice.status().settingsError?.contains("line 2") == true)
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
      let bob = Client(user: "bob", busAddress: desk.bench.address)
      #expect(try await [desk.alice.status().support, bob.status().support] == [.ready, .notEnrolled])
      #expect(await desk.reason(Touch { try await bob.verify(prompt: $1) }) == .notEnrolled)
    }
  }

  @Test func theReaderThatHasThePrintsIsUsedAndADockedOneWorksUnderAClosedLid() async throws {
    try await Desk.run(readers: [.plain, .chip]) { desk in
      #expect(await desk.reason(.verify) == nil)
      #expect(await desk.reason(.verify, Prompt(reason: nil, reader: "storage")) == .notEnrolled)
      #expect(await desk.reason(.verify, Prompt(reason: nil, reader: "none such")) == .noReader)
      try await desk.restart { try await desk.bench.enroll() }
      desk.reader = desk.bench.chip
      desk.host.settingsText = "reader = Storage"
      #expect(await desk.reason(.verify) == nil)
      (desk.host.settingsText, desk.host.isLidClosed) = ("docked-readers = Storage", true)
      #expect(await desk.reason(.verify) == nil)
    }
  }

  @Test func anotherUserIsNotToldWhichAppHoldsTheReader() async throws {
    try await Desk.ready { desk in
      let holder = try await desk.armed(.token())
      for (user, isTold) in [("alice", true), ("bob", false)] {
        let client = Client(user: user, busAddress: desk.bench.address)
        let refused = await refusal { try await client.verify(prompt: Prompt(reason: nil)) }
        #expect(refused?.reason == .busy)
        #expect(refused?.message.containsIgnoringCase(notes.name) == isTold)
      }
      holder.cancel()
    }
  }

  @Test func aReaderThatAnotherProgramHoldsIsBusy() async throws {
    try await Desk.run { desk in
      let other = try await desk.bench.verifying()
      #expect(await desk.reason(.verify) == .busy)
      other.cancel()
      _ = try? await other.value
      #expect(await desk.reason(.verify) == nil)
    }
  }

  @Test(
    arguments: [
      (false, [], nil), (true, [], .enrollmentUnknown), (false, ["left-thumb"], .enrollmentUnknown),
      (false, ["WINBIO_FINGER_UNSPECIFIED_POS_01"], .enrollmentUnknown),
    ] as [(Bool, [String], Reason?)])
  func aMatchCountsOnlyIfThePrintStoreVouchesForIt(isOpenFprintd: Bool, alsoListed: [String], expected: Reason?)
    async throws
  {
    try await Desk.run(readers: nil) { desk in
      let fprintd = try await desk.standIn(isOpenFprintd: isOpenFprintd)
      fprintd.fingers += alsoListed
      fprintd.whenArmed = { try fprintd.status("verify-match") }
      #expect(await refusal { try await desk.begin(.store("new")).value }?.reason == expected)
    }
  }

  @Test func aFirstLoginNeedsThePassword() async throws {
    try await Desk.ready { desk in
      desk.host.origin.place = .systemService
      (desk.host.origin.callerIsRoot, desk.host.origin.claimsLogin) = (true, true)
      #expect(await desk.reason(.signIn("login")) == nil)
      desk.host.isFirstLogin = true
      #expect(await desk.reason(.signIn("login")) == .firstLogin)
    }
  }

  @Test func requiredHardwareThatIsMissingLeavesTheOldToken() async throws {
    try await Desk.ready { desk throws in
      let insisting = Touch { try await $0.storeToken(Secret("new"), for: notes, requireHardware: true, prompt: $1) }
      #expect(await desk.reason(insisting) == .keyUnavailable)
      desk.host.settingsText = "require-tpm = yes"
      #expect(await desk.reason(.store("new")) == .keyUnavailable)
      desk.host.settingsText = ""
      #expect(try await desk.token() == "old")
    }
  }

  @Test func whereAMissCannotBeStoredThereIsNoScan() async throws {
    try await Desk.ready { desk in
      let folder = desk.bench.folder
      await desk.stop()
      #expect(await desk.reason(.verify) == .serviceUnavailable)
      let whole = try folder.read("state/state.db")
      try folder.write("not a database".utf8, to: "state/state.db")
      try await desk.start()
      #expect(await desk.reason(.verify, with: []) == .serviceUnavailable)
      try folder.write(whole, to: "state/state.db")
      #expect(await desk.reasons() == [nil, nil])
    }
  }
}
