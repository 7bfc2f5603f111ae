import FingerKey
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct ScreenLockTests {
  private let lockScreen: Touch<Void> = .signIn("swaylock")

  @Test func aLockThatIsNotAnnouncedStillInvalidatesTheMatch() async throws {
    try await Desk.ready { desk in
      let call = try await desk.armed(.token())
      desk.platform.screenLock = .locked
      try desk.reader.touch("index")
      #expect(await call.reason == .notLocal)
      #expect(await desk.reason(lockScreen) == nil)
    }
  }

  @Test func aLockerTakesTheReaderAndTheOtherPromptNeverGetsTheTouch() async throws {
    try await Desk.ready { desk in
      let appsCall = try await desk.armed(.token())
      #expect(await desk.reason(lockScreen) == nil)
      let refused = try #require(await refusal { try await appsCall.value })
      #expect(refused.message.contains("lock screen took the reader"))
      #expect(try await desk.misses == 0)
    }
  }

  @Test func aServiceThatSetupHasAdoptedNeverTakesTheReader() async throws {
    try await Desk.ready { desk in
      desk.platform.settingsText = "adopted-finger-then-password-services = shutter"
      let appsCall = try await desk.armed(.token())
      #expect(await desk.reason(.signIn("shutter")) == .busy)
      try desk.reader.touch("index")
      #expect(try await appsCall.value.secret == Secret("old"))

      let adoptedCall = try await desk.armed(.signIn("shutter"))
      #expect(await desk.reason(lockScreen) == nil)
      #expect(await adoptedCall.reason != nil)
    }
  }

  @Test func aLockerThatIsRefusedLeavesTheOtherPromptAlone() async throws {
    try await Desk.ready { desk in
      try await desk.alice.disable(password: password)
      let appsCall = try await desk.armed(.token())
      #expect(await desk.reason(lockScreen) == .notEnabled)
      try desk.reader.touch("index")
      #expect(try await appsCall.value.secret == Secret("old"))
    }
  }

  @Test func aLockerDoesNotTakeTheReaderFromAnotherUser() async throws {
    try await Desk.ready { desk in
      try await desk.restart { try await desk.bench.enroll(touch: "bob's", for: "bob") }
      let bob = desk.bob
      let bobVerifies = Touch { _, prompt in try await bob.verify(prompt: prompt) }
      let bobsCall = try await desk.armed(bobVerifies)
      #expect(await desk.reason(lockScreen) == .busy)
      try desk.reader.touch("bob's")
      try await bobsCall.value
    }
  }

  @Test func thePasswordClearsALockOutBehindTheLockedScreen() async throws {
    try await Desk.ready { desk in
      try await desk.alice.lock()
      desk.platform.screenLock = .locked
      try await desk.alice.unlock(password: password)
      #expect(await desk.reason(lockScreen) == nil)
    }
  }

  @Test func aRefreshWhoseTouchCameBeforeTheLockKeepsItsNewToken() async throws {
    try await Desk.ready { desk in
      let refreshing = Touch.refresh {
        desk.platform.screenLock = .locked
        return "new"
      }
      try await desk.touch(refreshing)
      desk.platform.screenLock = .unlocked
      #expect(try await desk.token() == "new")
    }
  }
}
