import FingerKeyTesting
import Testing

/// Getting a stored session back, and refreshing its token.
struct ResumingTests {
  let service = ScriptedService()
  let signIn: TokenSignIn

  init() async throws {
    signIn = try await service.enabledTokenSignIn()
  }

  @Test func aTouchInTheNextRunGivesTheSameSession() async {
    var validated: AppSession?
    service.script(.match)
    let nextRun = service.tokenSignIn()
    let outcome = await nextRun.resume(reason: "Open") { validated = $0 }
    #expect(outcome.value == alice)
    #expect(validated == alice)
  }

  @Test func anotherAccountsLoginErasesTheTokenEvenInACancelledTask() async throws {
    try await inACancelledTask { await signIn.didSignIn(bob) }
    #expect(try await service.client.credentials().isEmpty)
    #expect(await signIn.status().lastAccount == "bob")
  }

  @Test(arguments: [(299, "new"), (300, "alice-token")])
  func aRefreshMustFinishWithinFiveMinutes(seconds: Int, kept: String) async {
    service.script(.match, .match)
    _ = await signIn.refresh(reason: "Refresh") { _ in
      service.advance(by: .seconds(seconds))
      return Secret("new")
    }
    #expect(await signIn.resume().value?.token == Secret(kept))
  }

  @Test func aSessionCannotUseTheWalletsAccountName() async {
    await signIn.didSignIn(AppSession(account: "fingerkey:wallet", token: Secret("token")))
    service.script(.match)
    let reason = await refusalReason {
      try await signIn.enable(reason: "Enable")
    }
    #expect(reason == .invalid)
  }

  @Test func anyContextIsReturnedUnchanged() async throws {
    var session = alice
    session.context = [
      "": "",
      "\"a\":\\": "}\n\t\0\u{7F}\u{202E}\u{1FFFF}",
      "ünï": "😀\\u0041,",
    ]
    await signIn.didSignIn(session)
    service.script(.match, .match)
    try await signIn.enable(reason: "Enable")
    #expect(await signIn.resume().value == session)
  }

  @Test(arguments: [
    (#"{ "a" : "\/\r" }"#, ["a": "/\r"]),
    ("{}", [:]),
    (#"{"a":1}"#, nil),
    (#"["a","b"]"#, nil),
    (#""a""#, nil),
    (#"{"a":{"b":"c"}}"#, nil),
    (#"{"a":"b"#, nil),
  ])
  func onlyAnObjectOfStringsIsAContext(text: String, expected: [String: String]?) async throws {
    service.script(.match, .match)
    try await service.client.storeToken(
      alice.token,
      for: notes,
      account: "alice",
      context: text,
      prompt: Prompt(reason: nil))
    #expect(await signIn.resume().value?.context == expected)
  }

  @Test func theAccountPasswordOpensOnlyATokenThatAllowsIt() async throws {
    let password = service.accountPassword
    let notAllowed = await signIn.resume(accountPassword: password) { _ in }
    #expect(notAllowed.fallback?.reason == .notAllowed)

    _ = try await service.enabledTokenSignIn(FlowOptions(allowsAccountPassword: true))
    let allowed = await signIn.resume(accountPassword: password) { _ in }
    #expect(allowed.value == alice)
    let guessed = await signIn.resume(accountPassword: Secret("guess")) { _ in }
    #expect(guessed.fallback?.reason == .wrongPassword)
  }

  @Test func aRefreshNeedsATouchAndAFailedOneKeepsTheOldToken() async {
    let new = AppSession(account: "alice", token: Secret("new"), context: alice.context)
    let withoutTouch = await signIn.refresh(reason: "Refresh") { _ in new.token }
    #expect(withoutTouch.fallback?.reason == .timedOut)

    service.script(.match, .match, .match, .match)
    let offline = await signIn.refresh(reason: "Refresh") { _ in throw Offline() }
    #expect(offline.value == nil)
    #expect(await signIn.resume().value == alice)

    let refreshed = await signIn.refresh(reason: "Refresh") { _ in new.token }
    #expect(refreshed.value == new)
    #expect(await service.tokenSignIn().resume().value == new)
  }

  @Test func aLogoutDuringValidationGivesNoSession() async {
    service.script(.match)
    let outcome = await signIn.resume(reason: "Open") { _ in
      await signIn.logOut()
    }
    #expect(outcome.value == nil)
    signIn.didEnterBackground()
    #expect(await signIn.resume().value == nil)
  }
}
