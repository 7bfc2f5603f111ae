import FingerKey
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct LastingContractTests {
  private let year = 365 * 24 * 60 * 60

  private func trust(_ service: any ServiceUnderTest, shown enrollment: String?) async throws -> Reason? {
    let password = service.accountPassword
    let enrollment = try #require(enrollment)
    return await service.reason(Touch { try await $0.trust(password: password, enrollment: enrollment, prompt: $1) })
  }

  @Test(arguments: Implementation.allCases)
  func aNewFingerSuspendsItUntilTheFingersAreReviewed(implementation: Implementation) async throws {
    try await implementation.run { service in
      try await service.touch(.storeLasting("only copy"))
      let shownBefore = try await service.client.status().enrollment
      try await service.enrollLeftThumb()
      #expect(await service.reason(.token()) == .enrollmentChanged)
      #expect(await service.reason(.storeLasting("overwritten")) == .enrollmentChanged)

      let token = try await service.touch(.token(password: service.accountPassword), with: [])
      #expect(token.secret == Secret("only copy"))
      #expect(token.credential.suspension?.reason == .enrollmentChanged)
      #expect(token.credential.revocation == nil)
      try await service.client.unlock(password: service.accountPassword)
      #expect(await service.reason(.token()) == .enrollmentChanged)

      #expect(try await trust(service, shown: shownBefore) == .enrollmentChanged)
      #expect(try await trust(service, shown: service.client.status().enrollment) == nil)
      #expect(try await service.touch(.token()).secret == Secret("only copy"))
      #expect(try await service.client.status().signIn == .off)
    }
  }

  @Test(arguments: Implementation.allCases)
  func afterAYearItNeedsThePasswordOnce(implementation: Implementation) async throws {
    try await implementation.run { service in
      try await service.touch(.storeLasting("only copy"))
      service.passTime(seconds: year)
      #expect(await service.reason(.token()) == .idle)
      #expect(await service.reason(.storeLasting("overwritten")) == .idle)
      service.passTime(seconds: year)
      #expect(await service.reason(.token(password: service.accountPassword), with: []) == nil)

      let token = try await service.touch(.token())
      #expect(token.secret == Secret("only copy"))
      #expect(token.credential.expires == nil)
      #expect(token.credential.expiresUnused == nil)
    }
  }

  @Test(arguments: Implementation.allCases)
  func theFingerWorksAtOnceAfterALongSuspension(implementation: Implementation) async throws {
    try await implementation.run { service in
      try await service.touch(.storeLasting("only copy"))
      try await service.enrollLeftThumb()
      service.passTime(seconds: year)
      #expect(try await trust(service, shown: service.client.status().enrollment) == nil)
      #expect(await service.reason(.token()) == nil)
    }
  }

  @Test(arguments: Implementation.allCases)
  func thePasswordOpensItWhenTheFingerIsTurnedOff(implementation: Implementation) async throws {
    try await implementation.run { service in
      try await service.touch(.storeLasting("only copy"))
      service.turnOffInSettings()
      #expect(await service.reason(.token()) == .disabledByAdmin)
      #expect(await service.reason(.token(password: Secret("guess")), with: []) == .wrongPassword)
      #expect(await service.reason(.token(password: service.accountPassword), with: []) == nil)
    }
  }

  @Test(arguments: Implementation.allCases)
  func onlyALastingTokenOrAnAdministratorErasesIt(implementation: Implementation) async throws {
    try await implementation.run { service in
      try await service.touch(.storeLasting("first"))
      #expect(await service.reason(.store("ordinary")) == .notAllowed)
      try await service.touch(.storeLasting("second"))
      #expect(try await service.touch(.token()).secret == Secret("second"))

      try await service.revokeAll()
      #expect(await service.reason(.token(password: service.accountPassword), with: []) == .revoked)
      #expect(await service.reason(.store("ordinary")) == nil)
    }
  }

  @Test(arguments: Implementation.allCases)
  func anOrdinaryTokenSaysWhenDisuseEndsIt(implementation: Implementation) async throws {
    try await implementation.run { service in
      try await service.touch(.store("copy"))
      let token = try #require(try await service.client.state(of: notes).token)
      #expect(token.expiresUnused == token.created + 7 * 24 * 60 * 60)
    }
  }
}
