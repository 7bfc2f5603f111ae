import FingerKey
import FingerKeyDBus
import FingerKeySystem
import FingerKeyTestSupport
import Testing

/// The account password in place of a touch. No call that brings a password is given a finger.
@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct PasswordInPlaceTests {
  private let storeAllowingPassword: Touch<Void> = .store("new", account: "ann", allowPassword: true)
  private let byPassword: Touch<Token> = .token(password: password)

  @Test func itOpensOnlyWhatWasStoredToAllowIt() async throws {
    try await Desk.ready { desk in
      #expect(await desk.reason(byPassword, with: []) == .notAllowed)
      try await desk.touch(storeAllowingPassword)
      try await desk.alice.lock()
      #expect(await desk.reason(.token(password: Secret("guess")), with: []) == .wrongPassword)
      let forAnotherAccount = Touch.token(account: "ben", password: password)
      #expect(await desk.reason(forAnotherAccount, with: []) == .accountMismatch)
      #expect(try await desk.touch(byPassword, with: []).secret == Secret("new"))

      let options: BusDictionary = ["password": .bytes(password), "refresh": .bool(true)]
      let refreshing = await refusal {
        try await desk.call("GetToken", .string(notes.name), options: options)
      }
      #expect(refreshing?.reason == .invalid)
    }
  }

  @Test func itOpensNothingFromAnotherSessionOrAfterARevocation() async throws {
    try await Desk.run { desk in
      try await desk.touch(storeAllowingPassword)
      #expect(await desk.reason(byPassword, with: []) == nil)

      desk.platform.origin.place = .activeSession(belongsToUser: false)
      desk.platform.origin.callerIsRoot = true
      #expect(await desk.reason(byPassword, with: []) == .notLocal)

      desk.platform.origin.place = .activeSession(belongsToUser: true)
      try await desk.enrollLeftThumb()
      #expect(await desk.reason(byPassword, with: []) == .enrollmentChanged)
    }
  }
}
