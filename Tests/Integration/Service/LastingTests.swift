import FingerKey
import FingerKeyPlatform
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct LastingTests {
  @Test func aForcedResetSuspendsItUntilAfterTheNewPassword() async throws {
    try await Desk.run { desk in
      try await desk.touch(.storeLasting("only copy"))
      desk.platform.accounts["alice"]?.shadow?.lastChange = 0
      #expect(await desk.reason(.token()) == .passwordChanged)
      #expect(await desk.reason(.token(password: password), with: []) == nil)
      #expect(await desk.reason(.trust) == .passwordChanged)

      desk.platform.accounts["alice"]?.shadow?.lastChange = 1
      try await desk.restart()
      #expect(await desk.reason(.token()) == .passwordChanged)
      try await desk.touch(.trust)
      #expect(try await desk.token() == "only copy")
    }
  }

  @Test func enablingResumesItButTrustingLeavesSignInRevoked() async throws {
    try await Desk.run { desk in
      try await desk.touch(.enable)
      try await desk.touch(.storeLasting("only copy"))
      try await desk.enrollLeftThumb()
      try await desk.touch(.trust)
      #expect(await desk.reasons() == [.enrollmentChanged, nil])
      #expect(try await desk.alice.status().fingers.map(\.change) == [.added, .same])

      try await desk.restart { try await desk.bench.enroll(.leftRing, touch: "ring") }
      #expect(await desk.reason(.token()) == .enrollmentChanged)
      try await desk.touch(.enable)
      #expect(await desk.reasons() == [nil, nil])

      let events = try await desk.alice.log().filter { $0.kind == .token }.map(\.name)
      #expect(events.count { $0 == "biometric_suspended" } == 2)
      #expect(events.count { $0 == "biometric_resumed" } == 2)
      #expect(!events.contains("biometric_invalidated"))
    }
  }

  @Test func trustNeedsBothThePasswordAndATouch() async throws {
    try await Desk.run { desk in
      try await desk.touch(.storeLasting("only copy"))
      try await desk.enrollLeftThumb()
      let status = try await desk.alice.status()
      #expect(status.fingers.map(\.change) == [.added, .same])

      let enrollment = try #require(status.enrollment)
      let guessing = Touch { try await $0.trust(password: Secret("guess"), enrollment: enrollment, prompt: $1) }
      #expect(await desk.reason(guessing) == .wrongPassword)
      #expect(await desk.reason(.trust, with: ["stranger"], .oneAttempt) == .tooManyAttempts)
      #expect(await desk.reason(.token()) == .enrollmentChanged)
    }
  }

  @Test func anotherMachineIDErasesNothing() async throws {
    try await Desk.run { desk in
      try await desk.touch(.storeLasting("only copy"))
      let machine = desk.platform.machine
      try await desk.restart { desk.platform.machine = "another" }
      #expect(await desk.reason(.token()) == .keyLost)
      #expect(await desk.reason(.token(password: password), with: []) == .keyLost)

      try await desk.restart { desk.platform.machine = machine }
      #expect(try await desk.token() == "only copy")
    }
  }

  @Test func aTokenOfAnotherUIDDoesNotEraseIt() async throws {
    try await Desk.run { desk in
      try await desk.touch(.storeLasting("only copy"))
      let account = try #require(desk.platform.accounts["alice"])
      desk.platform.accounts["alice"] = Account(name: "alice", uid: 1234, home: "/", shadow: account.shadow)
      try await desk.touch(.store("another person's"))
      #expect(try await desk.alice.deleteToken(for: notes))
      #expect(try await !desk.alice.deleteToken(for: notes))

      desk.platform.accounts["alice"] = account
      #expect(try await desk.token() == "only copy")
    }
  }

  @Test(arguments: ["", nil])
  func anAccountWithoutALocalPasswordCannotStoreOne(hash: String?) async throws {
    try await Desk.run { desk in
      desk.platform.accounts["alice"]?.shadow = hash.map { Account.Shadow(hash: Secret($0)) }
      desk.platform.accounts["alice"]?.isLocal = hash != nil
      #expect(await desk.reason(.store("copy")) == nil)
      #expect(await desk.reason(.storeLasting("only copy")) == .notAllowed)
    }
  }
}
