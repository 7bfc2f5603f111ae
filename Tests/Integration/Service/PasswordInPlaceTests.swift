import FingerKey
import FingerKeyDBus
import FingerKeySystem
import FingerKeyTestSupport
import Testing

/// The account password in place of a touch. No call here is given a finger.
@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct PasswordInPlaceTests {
  private let lenient = Touch {
    try await $0.storeToken(Secret("new"), for: notes, account: "ann", allowPassword: true, prompt: $1)
  }

  private func token(with text: String = "secret", account: String? = nil) -> Touch<Token> {
    Touch { try await $0.token(for: notes, account: account, password: Secret(text), prompt: $1) }
  }

  @Test func itOpensOnlyWhatWasStoredToAllowIt() async throws {
    try await Desk.ready { desk in
      #expect(await desk.reason(token(), with: []) == .notAllowed)
      try await desk.touch(lenient)
      try await desk.alice.lock()
      #expect(await desk.reason(token(with: "guess"), with: []) == .wrongPassword)
      #expect(await desk.reason(token(account: "ben"), with: []) == .accountMismatch)
      #expect(try await desk.touch(token(), with: []).secret == Secret("new"))
      let options: BusDictionary = ["password": .bytes(password), "refresh": .bool(true)]
      let refreshing = await refusal { try await desk.call("GetToken", .string(notes.name), options: options) }
      #expect(refreshing?.reason == .invalid)
    }
  }

  @Test func itOpensNothingFromAfarOrAfterARevocation() async throws {
    try await Desk.run { desk in
      try await desk.touch(lenient)
      #expect(await desk.reason(token(), with: []) == nil)
      (desk.host.origin.place, desk.host.origin.callerIsRoot) = (.activeSession(isUsers: false), true)
      #expect(await desk.reason(token(), with: []) == .notLocal)
      desk.host.origin.place = .activeSession(isUsers: true)
      try await desk.restart { try await desk.bench.enroll(.leftThumb, touch: "thumb") }
      #expect(await desk.reason(token(), with: []) == .enrollmentChanged)
    }
  }
}
