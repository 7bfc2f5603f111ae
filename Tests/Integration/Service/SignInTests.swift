import FingerKey
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct SignInTests {
  @Test func enablingNeedsThePasswordAndThenATouch() async throws {
    try await Desk.run { desk in
      let guessing = Touch { try await $0.enable(password: Secret("guess"), enrollment: nil, prompt: $1) }
      #expect(await desk.reason(guessing) == .wrongPassword)
      #expect(await desk.reason(.enable, with: ["wrong"]) == .cancelled)
      #expect(await desk.reason(.signIn()) == .notEnabled)
      try await desk.touch(.enable)
      try await desk.restart()
      #expect(try await desk.alice.status().signIn == .on)
      #expect(await desk.reason(.signIn()) == nil)
      #expect(await desk.reason(.signIn(), with: []) == .cancelled, "each sign-in needs its own touch")
    }
  }

  @Test func disablingNeedsThePasswordAndLeavesAppsAlone() async throws {
    try await Desk.ready { desk in
      #expect(await refusal { try await desk.alice.disable(password: Secret("guess")) }?.reason == .wrongPassword)
      #expect(await desk.reasons() == [nil, nil])
      try await desk.alice.disable(password: password)
      #expect(await desk.reasons() == [.notEnabled, nil])
    }
  }

  @Test func theFingerIsNotForRootOrForUnlistedServices() async throws {
    try await Desk.ready { desk in
      let root = Client(busAddress: desk.bench.address)
      let enabling = Touch { try await root.enable(password: password, enrollment: nil, prompt: $1) }
      #expect(await desk.reason(enabling) == .notAllowed)
      for service in ["sshd", "su", ""] { #expect(await desk.reason(.signIn(service)) == .notAllowed) }
    }
  }

  @Test func itIsOfferedOnceAndOnlyWhereItCanBeShown() async throws {
    try await Desk.run { desk in
      for (canShow, isOffered) in [(false, false), (true, true), (true, false)] {
        let advice = try await desk.call("NoteSignIn", .string("sudo"), options: ["can-show": .bool(canShow)])
        #expect((advice.first?.dictionary?["notice"] != nil) == isOffered)
        try await desk.restart()
      }
    }
  }

  @Test func guessingThePasswordIsSlowedDownAcrossRestarts() async throws {
    try await Desk.run { desk in
      for _ in 0..<3 {
        #expect(await refusal { try await desk.alice.unlock(password: Secret("guess")) }?.reason == .wrongPassword)
      }
      try await desk.restart()
      #expect(await refusal { try await desk.alice.unlock(password: password) }?.reason == .tooManyAttempts)
      #expect(await desk.reason(.verify) == nil)
      desk.host.pass(2)
      try await desk.alice.unlock(password: password)
    }
  }

  @Test func aPasswordLiftsNothingFromAfarOrOnceItHasBeenChanged() async throws {
    try await Desk.run { desk in
      try await desk.alice.lock()
      desk.host.origin.place = .elsewhere
      #expect(await refusal { try await desk.alice.unlock(password: password) }?.reason == .notLocal)
      desk.host.origin.place = .activeSession(isUsers: true)
      desk.host.duringPasswordCheck = { desk.host.setPassword("another") }
      #expect(await refusal { try await desk.alice.unlock(password: password) }?.reason == .wrongPassword)
      #expect(await desk.reason(.verify) == .lockedOut)
      try await desk.alice.unlock(password: Secret("another"))
      #expect(await desk.reason(.verify) == nil)
    }
  }
}
