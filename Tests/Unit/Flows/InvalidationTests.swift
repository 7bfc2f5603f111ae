import FingerKeyTesting
import Testing

/// The events that erase a stored session token.
struct InvalidationTests {
  let service = ScriptedService()
  let signIn: TokenSignIn

  init() async throws {
    signIn = try await service.enabledTokenSignIn()
    service.script(.match, .match)
    try #require(await signIn.resume().value == alice)
  }

  func expectOfferedAgain(after reason: Reason) async throws {
    #expect(await signIn.resume().fallback?.reason == reason)
    #expect(await signIn.status().state == .ready)
    #expect(try await signIn.signInAndDeclineOffer())
    #expect(await signIn.resume().fallback?.reason == .notEnabled)
  }

  @Test func aChangeOfFingersRevokes() async throws {
    service.fingers.insert(.leftThumb)
    try await expectOfferedAgain(after: .enrollmentChanged)
  }

  @Test func removingTheLastFingerRevokesWithItsOwnMessage() async {
    service.fingers = []
    let fallback = await signIn.resume().fallback
    #expect(fallback?.message == "Biometric sign-in disabled. Please log in with password.")
    #expect(await signIn.status().message == texts.noFingerLeft)
  }

  @Test(arguments: [Rejection.passwordChanged, .accountLocked, .resetRequired, .unknownCredential])
  func theServersRejectionRevokesEvenAfterAMatch(rejection: Rejection) async throws {
    let outcome = await signIn.resume(reason: "Open") { _ in throw rejection }
    #expect(outcome.fallback?.message == rejection.message)
    try await expectOfferedAgain(after: .notEnabled)
  }

  @Test func aServerThatCannotBeReachedGivesNoSessionAndErasesNothing() async {
    let outcome = await signIn.resume(reason: "Open") { _ in throw Offline() }
    #expect(outcome.fallback?.error is Offline)
    service.script(.match)
    #expect(await signIn.resume().value == alice)
  }

  @Test func sevenDaysWithoutUseRevoke() async throws {
    service.advance(by: day * 7 - .seconds(1))
    #expect(await signIn.status().state == .enabled)
    service.advance(by: .seconds(1))
    try await expectOfferedAgain(after: .expired)
  }

  @Test func aTokenEndsAfterThirtyDaysHoweverOftenItIsRefreshed() async throws {
    for _ in 1...5 {
      service.advance(by: day * 6 - .milliseconds(200))
      service.script(.match)
      let outcome = await signIn.refresh(reason: "Refresh") { $0.token }
      #expect(outcome.value == alice)
    }
    service.advance(by: .seconds(1))
    try await expectOfferedAgain(after: .expired)
  }

  @Test func loggingOutErasesTheTokenAndEndsTheGracePeriodEvenInACancelledTask() async throws {
    signIn.didEnterBackground()
    let logout = Task { [signIn] in
      withUnsafeCurrentTask { $0?.cancel() }
      return await signIn.logOut()
    }
    #expect(await logout.value)
    try await expectOfferedAgain(after: .notEnabled)
  }

  @Test func anotherAccountsLoginErasesTheToken() async throws {
    await signIn.didSignIn(bob)
    #expect(await signIn.status().lastAccount == "bob")
    try await expectOfferedAgain(after: .notEnabled)
  }

  @Test func aTouchNeverConfirmsForAnotherAccount() async {
    service.isRunning = false
    await signIn.didSignIn(bob)
    service.isRunning = true
    let outcome = await signIn.confirm(reason: "Pay") { _ in }
    #expect(outcome.fallback?.reason == .accountMismatch)
  }

  @Test func lostKeysRevoke() async throws {
    service.loseKeys()
    try await expectOfferedAgain(after: .keyLost)
  }

  @Test func anAdministratorCanTurnItOffOrRevoke() async throws {
    service.isAllowed = false
    #expect(await signIn.resume().fallback?.reason == .disabledByAdmin)
    #expect(await signIn.status().state == .unavailable)
    service.isAllowed = true
    service.revokeAll()
    try await expectOfferedAgain(after: .revoked)
  }
}
