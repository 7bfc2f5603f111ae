import FingerKeyTesting
import Testing

struct KeySignInTests {
  private let service = ScriptedService()
  private let server: FakeKeyServer
  private let flow: KeySignIn<FakeKeyServer>

  init() {
    server = FakeKeyServer(service: service)
    flow = KeySignIn(app: notes, server: server, client: service.client)
  }

  func enable(_ account: String = "alice") async throws {
    try await flow.didSignIn(account: account)
    service.script(.match)
    try await flow.enable(reason: "Enable")
  }

  /// Signs in with a touch, in a new run of the app.
  func signIn() async -> Outcome<String> {
    service.script(.match)
    let nextRun = KeySignIn(app: notes, server: server, client: service.client)
    return await nextRun.signIn(reason: "Sign in")
  }

  @Test func oneTouchRegistersAndEachLaterOneSignsANewChallenge() async throws {
    let reason = await refusalReason {
      try await flow.enable(reason: "Before any login")
    }
    #expect(reason == .notAllowed)
    try await enable()
    #expect(await signIn().value == "alice")
    #expect(await signIn().value == "alice")
    #expect(service.prompts == ["Enable", "Sign in", "Sign in"])
  }

  @Test func theKeyIsKeptAfterALogout() async throws {
    try await enable()
    await service.tokenSignIn().logOut()
    #expect(await signIn().value == "alice")
  }

  @Test func aKeyIsKeptOnlyIfTheServerAcceptsIt() async throws {
    try await flow.disable(reason: "Say no")
    server.faults.value = ["register": Offline()]
    await #expect(throws: Offline.self) { try await enable() }
    #expect(await flow.status().state == .ready)
    #expect(try await service.client.state(of: notes).isDeclined)
  }

  @Test(arguments: ["challenge", "sign-in"])
  func aServerThatCannotBeReachedErasesNothing(step: String) async throws {
    try await enable()
    server.faults.value = [step: Offline(), "register": Offline()]
    #expect(await signIn().fallback?.error is Offline)
    try await enable()
    server.faults.value = [:]
    #expect(await signIn().value == "alice")
  }

  @Test func aKeyThatTheServerHasDroppedIsErasedAndOfferedAgain() async throws {
    try await enable()
    server.keys.value = [:]
    #expect(await signIn().fallback?.error as? Rejection == .unknownCredential)
    service.script(.match)
    #expect(try await flow.offer(reason: "Offer") { true })
  }

  @Test func bothAccountsCanBeReadWithoutATouch() async throws {
    try await flow.didSignIn(account: "bob")
    #expect(await flow.status().lastAccount == "bob")
    #expect(await flow.loginHint() == nil)
    try await enable()
    #expect(await flow.status().lastAccount == "alice")
    #expect(await flow.loginHint() == "alice")
    #expect(service.prompts == ["Enable"])
  }

  @Test func anotherAccountIsRefusedUntilTheKeyIsDisabled() async throws {
    try await enable()
    let reason = await refusalReason {
      try await flow.didSignIn(account: "bob")
    }
    #expect(reason == .accountMismatch)
    #expect(await flow.status().lastAccount == "alice")
    service.script(.match)
    try await flow.disable(reason: "Disable")
    try await enable("bob")
    #expect(await signIn().value == "bob")
  }

  @Test func disablingSignsANoticeAndStopsOffers() async throws {
    try await enable()
    service.script(.match)
    #expect(try await flow.disable(reason: "Disable"))
    #expect(server.keys.value.isEmpty)
    #expect(try await !flow.offer(reason: "Offer") { true })
  }

  @Test(arguments: [Reason.noReader, .readerError, .lockedOut, .lidClosed])
  func withNoTouchPossibleTheKeyIsStillErased(reason: Reason) async throws {
    try await enable()
    service.script(.refusal(reason))
    #expect(try await !flow.disable(reason: "Disable"))
    #expect(try await service.client.credentials().isEmpty)
  }

  @Test(arguments: [Reason.cancelled, .timedOut, .tooManyAttempts])
  func withoutATouchThatWasPossibleTheKeyStays(refusal: Reason) async throws {
    try await enable()
    service.script(.refusal(refusal))
    let reason = await refusalReason {
      try await flow.disable(reason: "Disable")
    }
    #expect(reason == refusal)
    #expect(await signIn().value == "alice")
  }

  @Test func aLoginIsCheckedEvenInACancelledTask() async throws {
    try await enable()
    try await inACancelledTask { [flow] in
      try await flow.didSignIn(account: "alice")
      let reason = await refusalReason {
        try await flow.didSignIn(account: "bob")
      }
      #expect(reason == .accountMismatch)
    }
  }

  @Test func disablingOfflineStillNeedsATouch() async throws {
    try await enable()
    server.faults.value = ["challenge": Offline()]
    let reason = await refusalReason {
      try await flow.disable(reason: "Disable")
    }
    #expect(reason == .timedOut)
    service.script(.match)
    #expect(try await !flow.disable(reason: "Disable"))
    #expect(await flow.loginHint() == nil)
  }

  @Test func withNoServiceEveryAccountSignsInByPassword() async throws {
    service.isRunning = false
    let fallback = try #require(await signIn().fallback)
    #expect(fallback.message == nil)
    try await flow.didSignIn(account: "bob")
    #expect(try await !flow.offer(reason: "Offer") { true })
  }
}
