import FingerKeyTesting
import Testing

struct ResumingTests {
  let service = ScriptedService()
  let signIn: TokenSignIn

  init() async throws { signIn = try await service.enabledTokenSignIn() }

  @Test func aTouchInTheNextRunGivesTheSameAccountRoleAndOrganisation() async {
    var validated: AppSession?
    service.script(.match)
    #expect(await service.tokenSignIn().resume(reason: "Open") { validated = $0 }.value == alice)
    #expect(validated == alice)
  }

  @Test func anotherAccountsLoginErasesTheTokenEvenInACancelledTask() async throws {
    try await inACancelledTask { await signIn.didSignIn(bob) }
    #expect(try await service.client.credentials().isEmpty)
    #expect(await signIn.status().lastAccount == "bob")
  }

  @Test func goingIntoTheBackgroundDuringASignInStartsTheOnlyGrace() async {
    service.script(.match)
    #expect(await signIn.confirm(reason: "Pay") { _ in signIn.didEnterBackground() }.value == alice)
    service.advance(by: .seconds(300))
    signIn.didEnterBackground()
    #expect(await signIn.resume().fallback?.reason == .timedOut)
  }

  @Test(arguments: [(299, "new"), (300, "alice-token")])
  func aRefreshHasFiveMinutes(seconds: Int, kept: String) async {
    service.script(.match, .match)
    _ = await signIn.refresh(reason: "Refresh") { _ in
      service.advance(by: .seconds(seconds))
      return Secret("new")
    }
    #expect(await signIn.resume().value?.token == Secret(kept))
  }

  @Test func noSessionCanPassForAWallet() async {
    await signIn.didSignIn(AppSession(account: "fingerkey:wallet", token: Secret("token")))
    service.script(.match)
    #expect(await reason { try await signIn.enable(reason: "Enable") } == .invalid)
  }

  @Test func anyContextComesBackAsItWas() async throws {
    var session = alice
    session.context = ["": "", "\"a\":\\": "}\n\t\0\u{7F}\u{202E}\u{1FFFF}", "ünï": "😀\\u0041,"]
    await signIn.didSignIn(session)
    service.script(.match, .match)
    try await signIn.enable(reason: "Enable")
    #expect(await signIn.resume().value == session)
  }

  @Test(arguments: [
    (#"{ "a" : "\/\r" }"#, ["a": "/\r"]), ("{}", [:]), (#"{"a":1}"#, nil), (#"["a","b"]"#, nil), (#""a""#, nil),
    (#"{"a":{"b":"c"}}"#, nil), (#"{"a":"b"#, nil),
  ])
  func onlyAnObjectOfStringsIsAContext(text: String, expected: [String: String]?) async throws {
    service.script(.match, .match)
    try await service.client.storeToken(
      alice.token, for: notes, account: "alice", context: text, prompt: Prompt(reason: nil))
    #expect(await signIn.resume().value?.context == expected)
  }

  @Test func choosingThePasswordSaysNothingAndLeavesTheFingerOn() async throws {
    service.script(.refusal(.passwordChosen))
    #expect(try #require(await signIn.resume().fallback).message == nil)
    #expect(await signIn.status().state == .enabled)
  }

  @Test func aMissGivesAnotherTryAndTheThirdLeadsToThePassword() async {
    let seen = Shared<[FlowProgress]>([])
    let signIn = service.tokenSignIn(FlowOptions { seen.value.append($0) })
    service.script(.miss, .badScan, .miss, .match, .miss, .miss, .miss)
    #expect(await signIn.resume().value == alice)
    #expect(seen.value.map(\.touch.kind) == [.waiting, .miss, .waiting, .retry, .miss, .waiting])
    #expect(seen.value.dropFirst().first?.message == "Authentication failed. Please try again.")
    #expect(Set(seen.value.map(\.passwordButton)) == ["Use Password Instead"])
    let why = await signIn.resume().fallback
    #expect(why?.message == "Biometric login failed. Please sign in with your email and password.")
  }

  @Test func anAppCanFallBackAfterTheFirstMissInItsOwnWords() async {
    var options = FlowOptions(attempts: 1)
    options.texts.fallback = "Bitte das Passwort."
    service.script(.miss, .match)
    #expect(await service.tokenSignIn(options).resume().fallback?.message == "Bitte das Passwort.")
  }

  @Test func aCancelOrAFaultLeadsToThePasswordAndIsNoMiss() async throws {
    service.script(.refusal(.readerError), .wait)
    #expect(await signIn.resume().fallback?.message == texts.fallback)
    let why = await cancelledAtThePrompt { [service] in await service.tokenSignIn($0).resume() }.fallback
    #expect(why?.reason == .cancelled && why?.message == nil)
    #expect(try await service.client.status().misses == 0)
    #expect(await signIn.status().state == .enabled)
  }

  @Test func missesBringGrowingPausesThenALockOutThatOnlyTheAccountPasswordLifts() async throws {
    for pause in [30, 60] {
      service.script(.miss, .miss, .miss)
      #expect(await signIn.resume().fallback?.reason == .tooManyAttempts)
      service.advance(by: .seconds(pause - 1))
      #expect(await signIn.resume().fallback?.reason == .tooManyAttempts)
      service.advance(by: .seconds(1))
    }
    service.script(.miss, .miss, .miss, .match)
    #expect(await signIn.resume().fallback?.reason == .lockedOut)
    service.advance(by: day)
    await signIn.didSignIn(alice)
    #expect(await signIn.resume().fallback?.reason == .lockedOut)
    try await service.client.unlock(password: service.accountPassword)
    #expect(await signIn.resume().value == alice)
  }

  @Test(arguments: [(299, true), (300, false)])
  func underFiveMinutesInTheBackgroundNeedNoTouch(away: Int, isFree: Bool) async {
    signIn.didEnterBackground()
    service.advance(by: .seconds(away - 1))
    signIn.didEnterBackground()
    service.advance(by: .seconds(1))
    #expect(await signIn.resume().value == (isFree ? alice : nil))
    #expect(service.prompts == (isFree ? ["Enable"] : ["Enable", "Open"]))
  }

  @Test func aFailedResumeEarnsNoNewGrace() async {
    signIn.didEnterBackground()
    service.advance(by: .seconds(300))
    #expect(await signIn.resume().value == nil)
    signIn.didEnterBackground()
    #expect(await signIn.resume().value == nil)
  }

  @Test func theGraceIsOnlyInThisRunAndStillAsksTheServer() async {
    signIn.didEnterBackground()
    #expect(await service.tokenSignIn().resume().fallback?.reason == .timedOut)
    #expect(await signIn.resume(reason: "Open") { _ in throw Rejection.accountLocked }.value == nil)
    #expect(await signIn.resume().fallback?.reason == .notEnabled)
  }

  @Test func aSensitiveStepNeedsAFreshTouchEvenInTheGrace() async {
    signIn.didEnterBackground()
    #expect(await signIn.confirm(reason: "Pay") { _ in }.fallback?.reason == .timedOut)
    service.script(.match)
    #expect(await signIn.confirm(reason: "Pay") { _ in }.value == alice)
  }

  @Test func theAccountPasswordOpensOnlyATokenThatAllowsIt() async throws {
    let password = service.accountPassword
    #expect(await signIn.resume(accountPassword: password) { _ in }.fallback?.reason == .notAllowed)
    _ = try await service.enabledTokenSignIn(FlowOptions(allowsAccountPassword: true))
    #expect(await signIn.resume(accountPassword: password) { _ in }.value == alice)
    #expect(await signIn.resume(accountPassword: Secret("guess")) { _ in }.fallback?.reason == .wrongPassword)
  }

  @Test func anUnpluggedReaderSaysSoAndErasesNothing() async {
    service.hasReader = false
    #expect(await signIn.resume().fallback?.message == texts.noReader)
    #expect(await signIn.status().credential != nil)
  }

  @Test func aRefreshNeedsATouchAndAFailedOneKeepsTheOldToken() async {
    let new = AppSession(account: "alice", token: Secret("new"), context: alice.context)
    #expect(await signIn.refresh(reason: "Refresh") { _ in new.token }.fallback?.reason == .timedOut)
    service.script(.match, .match, .match, .match)
    #expect(await signIn.refresh(reason: "Refresh") { _ in throw Offline() }.value == nil)
    #expect(await signIn.resume().value == alice)
    #expect(await signIn.refresh(reason: "Refresh") { _ in new.token }.value == new)
    #expect(await service.tokenSignIn().resume().value == new)
  }

  @Test func aLogoutWhileTheServerIsAskedOpensNothing() async {
    service.script(.match)
    #expect(await signIn.resume(reason: "Open") { _ in await signIn.logOut() }.value == nil)
    signIn.didEnterBackground()
    #expect(await signIn.resume().value == nil)
  }
}
