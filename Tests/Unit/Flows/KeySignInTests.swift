import FingerKeyTesting
import Testing

private struct Server: KeyServer {
  let service: ScriptedService
  let keys = Shared<[String: String]>([:])
  let lastChallenge = Shared(0)
  /// What each step throws, by its name.
  let faults = Shared<[String: any Error]>([:])

  func challenge(for account: String) throws -> String {
    if let fault = faults.value["challenge"] { throw fault }
    lastChallenge.value += 1
    return "\(lastChallenge.value)"
  }

  func register(_ key: PublicKey, signature: String) throws {
    keys.value[key.id] = try check(signature, .register).account
  }

  func signIn(signature: String) throws -> String {
    guard let account = keys.value[try check(signature, .signIn).keyID] else { throw Rejection.unknownCredential }
    return account
  }

  func revoke(signature: String) throws { keys.value[try check(signature, .revoke).keyID] = nil }

  private func check(_ signature: String, _ action: KeyAction) throws -> ScriptedService.Statement {
    if let fault = faults.value[action.rawValue] { throw fault }
    let statement = try #require(service.statement(signedAs: signature))
    try #require(statement.action == action && statement.challenge == "\(lastChallenge.value)")
    return statement
  }
}

struct KeySignInTests {
  private let service = ScriptedService()
  private let server: Server
  private let flow: KeySignIn<Server>

  init() {
    server = Server(service: service)
    flow = KeySignIn(app: notes, server: server, client: service.client)
  }

  func enable(_ account: String = "alice") async throws {
    try await flow.didSignIn(account: account)
    service.script(.match)
    try await flow.enable(reason: "Enable")
  }

  /// In a new run of the app.
  func signIn() async -> Outcome<String> {
    service.script(.match)
    return await KeySignIn(app: notes, server: server, client: service.client).signIn(reason: "Sign in")
  }

  @Test func oneTouchRegistersAndEachLaterOneSignsANewChallenge() async throws {
    #expect(await reason { try await flow.enable(reason: "Before any login") } == .notAllowed)
    try await enable()
    #expect(await signIn().value == "alice")
    #expect(await signIn().value == "alice")
    #expect(service.prompts == ["Enable", "Sign in", "Sign in"])
  }

  @Test func theKeyOutlivesALogout() async throws {
    try await enable()
    await service.tokenSignIn().logOut()
    #expect(await signIn().value == "alice")
  }

  @Test func aKeyCountsOnlyOnceTheServerHasAcceptedIt() async throws {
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
    #expect(await reason { try await flow.didSignIn(account: "bob") } == .accountMismatch)
    #expect(await flow.status().lastAccount == "alice")
    service.script(.match)
    try await flow.disable(reason: "Disable")
    try await enable("bob")
    #expect(await signIn().value == "bob")
  }

  @Test func disablingSignsANoticeAndIsANo() async throws {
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
    #expect(await reason { try await flow.disable(reason: "Disable") } == refusal)
    #expect(await signIn().value == "alice")
  }

  @Test func aLoginIsJudgedEvenInACancelledTask() async throws {
    try await enable()
    try await inACancelledTask { [flow] in
      try await flow.didSignIn(account: "alice")
      #expect(await reason { try await flow.didSignIn(account: "bob") } == .accountMismatch)
    }
  }

  @Test func disablingOfflineStillTakesATouch() async throws {
    try await enable()
    server.faults.value = ["challenge": Offline()]
    #expect(await reason { try await flow.disable(reason: "Disable") } == .timedOut)
    service.script(.match)
    #expect(try await !flow.disable(reason: "Disable"))
    #expect(await flow.loginHint() == nil)
  }

  @Test func withNoServiceEveryAccountSignsInByPassword() async throws {
    service.isRunning = false
    #expect(try #require(await signIn().fallback).message == nil)
    try await flow.didSignIn(account: "bob")
    #expect(try await !flow.offer(reason: "Offer") { true })
  }
}
