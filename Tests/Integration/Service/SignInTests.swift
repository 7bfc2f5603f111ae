import FingerKey
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct SignInTests {
  private let guess: Secret = Secret("guess")

  private func unlock(_ desk: Desk, with password: Secret) async -> Reason? {
    await refusalReason { try await desk.alice.unlock(password: password) }
  }

  @Test func enablingNeedsThePasswordAndThenATouch() async throws {
    try await Desk.run { desk in
      #expect(await desk.reason(.enabling(with: guess, enrollment: nil)) == .wrongPassword)
      #expect(await desk.reason(.enable, with: ["wrong"]) == .cancelled)
      #expect(await desk.reason(.signIn()) == .notEnabled)

      try await desk.touch(.enable)
      try await desk.restart()
      #expect(try await desk.alice.status().signIn == .on)
      #expect(await desk.reason(.signIn()) == nil)
      let withoutTouch = await desk.reason(.signIn(), with: [])
      #expect(withoutTouch == .cancelled, "each sign-in needs its own touch")
    }
  }

  @Test func disablingNeedsThePasswordAndLeavesAppsAlone() async throws {
    try await Desk.ready { desk in
      let guessing = await refusal { try await desk.alice.disable(password: guess) }
      #expect(guessing?.reason == .wrongPassword)
      #expect(await desk.reasons() == [nil, nil])

      try await desk.alice.disable(password: password)
      #expect(await desk.reasons() == [.notEnabled, nil])
    }
  }

  @Test func theFingerIsNotForRootOrForUnlistedServices() async throws {
    try await Desk.ready { desk in
      let root = desk.client(for: nil)
      let rootEnables = Touch { _, prompt in
        try await root.enable(password: password, enrollment: nil, prompt: prompt)
      }
      #expect(await desk.reason(rootEnables) == .notAllowed)
      for service in ["sshd", "passwd", ""] {
        #expect(await desk.reason(.signIn(service)) == .notAllowed)
      }
    }
  }

  @Test func itIsOfferedOnceAndOnlyWhereItCanBeShown() async throws {
    try await Desk.run { desk in
      for (canShow, isOffered) in [(false, false), (true, true), (true, false)] {
        let advice = try await desk.call(
          "NoteSignIn",
          .string("sudo"),
          options: ["can-show": .bool(canShow)])
        let hasNotice = advice.first?.dictionary?["notice"] != nil
        #expect(hasNotice == isOffered)
        try await desk.restart()
      }
    }
  }

  @Test(arguments: [true, false])
  func aDirectorysPasswordIsWantedInAdvanceOnlyDuringALockOut(isLocal: Bool) async throws {
    try await Desk.run { desk in
      desk.platform.settingsText = "network-accounts = yes"
      if !isLocal {
        desk.platform.accounts["alice"]?.shadow?.hash = Secret("*")
      }
      @EventLoop func wantsPassword() async throws -> Bool {
        let advice = try await desk.call("NoteSignIn", .string("sudo"), options: ["before-password": .bool(true)])
        return advice.first?.dictionary?["wants-password"] == .bool(true)
      }
      #expect(try await !wantsPassword())
      #expect(await desk.reason(.verify, with: ["another"]) == .cancelled)
      #expect(try await wantsPassword() == isLocal)
      try await desk.alice.lock()
      #expect(try await wantsPassword())
    }
  }

  @Test func guessingThePasswordIsSlowedDownAcrossRestarts() async throws {
    try await Desk.run { desk in
      for _ in 0..<3 {
        #expect(await unlock(desk, with: guess) == .wrongPassword)
      }
      try await desk.restart()
      #expect(await unlock(desk, with: password) == .tooManyAttempts)
      #expect(await desk.reason(.verify) == nil)
      desk.platform.pass(2)
      try await desk.alice.unlock(password: password)
    }
  }

  @Test func aPasswordClearsNothingIfItIsRemoteOrHasJustBeenChanged() async throws {
    try await Desk.run { desk in
      try await desk.alice.lock()
      desk.platform.origin.place = .elsewhere
      #expect(await unlock(desk, with: password) == .notLocal)

      desk.platform.origin.place = .activeSession(belongsToUser: true)
      desk.platform.duringPasswordCheck = { desk.platform.setPassword("another") }
      #expect(await unlock(desk, with: password) == .wrongPassword)
      #expect(await desk.reason(.verify) == .lockedOut)

      try await desk.alice.unlock(password: Secret("another"))
      #expect(await desk.reason(.verify) == nil)
    }
  }
}
