import FingerKey
import FingerKeyTesting
import Testing

struct LastingTokenTests {
  @Test func noFlowErasesOrReplacesALastingToken() async throws {
    let app: AppID = "org.example.Notes"
    let service = ScriptedService()
    service.script(.match)
    try await service.client.storeLastingToken(Secret("only copy"), for: app, prompt: Prompt(reason: nil))

    let signIn = TokenSignIn(app: app, client: service.client)
    await signIn.didSignIn(AppSession(account: "ann", token: Secret("session")))
    await #expect(throws: Refusal.self) { try await signIn.enable(reason: "Turn it on") }
    await signIn.logOut()

    let token = try await service.client.token(for: app, password: service.accountPassword, prompt: Prompt(reason: nil))
    #expect(token.secret == Secret("only copy"))
  }
}
