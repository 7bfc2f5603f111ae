import FingerKey
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct ScreenLockTests {
  @Test func aLockThatIsNotAnnouncedStillVoidsTheMatch() async throws {
    try await Desk.ready { desk in
      let call = try await desk.armed(.token())
      desk.host.screenLock = .locked
      try desk.reader.touch("index")
      #expect(await refusal { try await call.value }?.reason == .notLocal)
      #expect(await desk.reason(.signIn("swaylock")) == nil)
    }
  }

  @Test func aLockerTakesTheReaderAndTheOtherPromptNeverGetsTheTouch() async throws {
    try await Desk.ready { desk in
      let app = try await desk.armed(.token())
      #expect(await desk.reason(.signIn("swaylock")) == nil)
      #expect(await refusal { try await app.value }?.message.contains("lock screen took the reader") == true)
      #expect(try await desk.misses == 0)
    }
  }

  @Test func aLockerThatIsRefusedLeavesTheOtherPromptAlone() async throws {
    try await Desk.ready { desk in
      try await desk.alice.disable(password: password)
      let app = try await desk.armed(.token())
      #expect(await desk.reason(.signIn("swaylock")) == .notEnabled)
      try desk.reader.touch("index")
      #expect(try await app.value.secret == Secret("old"))
    }
  }

  @Test func aLockerDoesNotTakeTheReaderFromAnotherUser() async throws {
    try await Desk.ready { desk in
      try await desk.restart { try await desk.bench.enroll(touch: "bob's", for: "bob") }
      let bob = Client(user: "bob", busAddress: desk.bench.address)
      let bobs = try await desk.armed(Touch { try await bob.verify(prompt: $1) })
      #expect(await desk.reason(.signIn("swaylock")) == .busy)
      try desk.reader.touch("bob's")
      try await bobs.value
    }
  }

  @Test func thePasswordLiftsALockOutBehindTheLockedScreen() async throws {
    try await Desk.ready { desk in
      try await desk.alice.lock()
      desk.host.screenLock = .locked
      try await desk.alice.unlock(password: password)
      #expect(await desk.reason(.signIn("swaylock")) == nil)
    }
  }

  @Test func aRefreshWhoseTouchCameBeforeTheLockKeepsItsNewToken() async throws {
    try await Desk.ready { desk in
      try await desk.touch(
        .refresh {
          desk.host.screenLock = .locked
          return "new"
        })
      desk.host.screenLock = .unlocked
      #expect(try await desk.token() == "new")
    }
  }
}
