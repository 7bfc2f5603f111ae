import FingerKey
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct PasswordContractTests {
  @Test(arguments: Implementation.allCases)
  func thePasswordOpensOnlyWhatAllowsIt(implementation: Implementation) async throws {
    try await implementation.run { service in
      let correct = service.accountPassword
      try await service.touch(.store("token"))
      try await service.touch(.createKey())
      #expect(await service.reason(.token(password: correct), with: []) == .notAllowed)
      #expect(await service.reason(.sign("nonce", password: correct), with: []) == .notAllowed)

      try await service.touch(.store("token", allowPassword: true))
      try await service.touch(.createKey(allowPassword: true))
      service.removeReader()
      #expect(await service.reason(.token(password: correct), with: []) == nil)
      #expect(await service.reason(.sign("nonce", password: correct), with: []) == nil)
      #expect(await service.reason(.token(password: Secret("guess")), with: []) == .wrongPassword)
    }
  }

  @Test(arguments: Implementation.allCases)
  func thePasswordClearsALockOutButNoRevocation(implementation: Implementation) async throws {
    try await implementation.run { service in
      let byPassword = Touch.token(password: service.accountPassword)
      try await service.touch(.store("token", allowPassword: true))
      try await service.client.lock()
      #expect(await service.reason(.token()) == .lockedOut)
      #expect(await service.reason(byPassword, with: []) == nil)
      #expect(await service.reason(.token()) == nil)

      try await service.revokeAll()
      #expect(await service.reason(byPassword, with: []) == .revoked)
    }
  }

  @Test(arguments: Implementation.allCases)
  func theThirdWrongPasswordBringsAPause(implementation: Implementation) async throws {
    try await implementation.run { service in
      for _ in 0..<3 {
        #expect(await unlock(service, with: Secret("guess")) == .wrongPassword)
      }
      service.passTime(seconds: 1)
      #expect(await unlock(service, with: service.accountPassword) == .tooManyAttempts)
      service.passTime(seconds: 1)
      #expect(await unlock(service, with: service.accountPassword) == nil)
    }
  }

  @Test(arguments: Implementation.allCases)
  func aPasswordWithANULIsWrongAndIsNotCounted(implementation: Implementation) async throws {
    try await implementation.run { service in
      let withNUL = Secret(service.accountPassword.revealText() + "\0more")
      for _ in 0..<3 {
        #expect(await unlock(service, with: withNUL) == .wrongPassword)
      }
      #expect(await unlock(service, with: service.accountPassword) == nil)
    }
  }

  private func unlock(_ service: any ServiceUnderTest, with password: Secret) async -> Reason? {
    await refusalReason { try await service.client.unlock(password: password) }
  }
}
