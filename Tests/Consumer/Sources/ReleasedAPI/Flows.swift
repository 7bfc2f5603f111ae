import FingerKey

// The sign-in flows of release 0.1.0. Core.swift explains the method.

/// It has only the released requirements, so a new one without a default fails to compile.
struct ReleasedServer: KeyServer {
  typealias Login = Int

  func challenge(for account: String) async throws -> String { account }
  func register(_ key: PublicKey, signature: String) async throws {}
  func signIn(signature: String) async throws -> Int { 0 }
  func revoke(signature: String) async throws {}
}

func useKeyServer<Server: KeyServer>(_ server: Server, key: PublicKey) async throws {
  let _: any Sendable = server
  let _: String = try await server.challenge(for: "ann")
  try await server.register(key, signature: "signature")
  let login: Server.Login = try await server.signIn(signature: "signature")
  let _: any Sendable = login
  try await server.revoke(signature: "signature")
}

func makeFlows(app: AppID, server: ReleasedServer, options: FlowOptions, client: Client) {
  let _: any (AnyObject & Sendable).Type = TokenSignIn.self
  let _: any (AnyObject & Sendable).Type = KeySignIn<ReleasedServer>.self
  let _: any Sendable.Type = WalletUnlock.self
  _ = TokenSignIn(app: app)
  _ = TokenSignIn(app: app, requiresHardware: true, options: options, client: client)
  _ = KeySignIn(app: app, server: server)
  _ = KeySignIn(app: app, server: server, requiresHardware: true, options: options, client: client)
  _ = WalletUnlock(app: app)
  _ = WalletUnlock(app: app, requiresHardware: true, options: options, client: client)
}

func useTokenSignIn(
  _ flow: TokenSignIn, session: AppSession, password: Secret, validate: (AppSession) async throws -> Void,
  exchange: (AppSession) async throws -> Secret
) async {
  let _: FlowStatus = await flow.status()
  let _: Outcome<AppSession> = await flow.resume(reason: "Why", validate: validate)
  let _: Outcome<AppSession> = await flow.resume(accountPassword: password, validate: validate)
  let _: Outcome<AppSession> = await flow.confirm(reason: "Why", validate: validate)
  let _: Outcome<AppSession> = await flow.refresh(reason: "Why", exchange: exchange)
  await flow.didSignIn(session)
  await flow.logOut()
  let _: Bool = await flow.logOut()
}

func leaveTokenSignIn(_ flow: TokenSignIn) {
  flow.didEnterBackground()
}

func enableTokenSignIn(_ flow: TokenSignIn, ask: () async -> Bool) async throws(Refusal) {
  try await flow.offer(reason: "Why", ask: ask)
  let _: Bool = try await flow.offer(reason: "Why", ask: ask)
  try await flow.enable(reason: "Why")
}

func disableTokenSignIn(_ flow: TokenSignIn, checkPassword: () async throws -> Void) async throws {
  try await flow.disable(checkPassword: checkPassword)
}

func useKeySignIn(_ flow: KeySignIn<ReleasedServer>, password: Secret) async throws(Refusal) {
  let _: FlowStatus = await flow.status()
  if let hint = await flow.loginHint() {
    let _: String = hint
  }
  let _: Outcome<Int> = await flow.signIn(reason: "Why")
  let _: Outcome<Int> = await flow.signIn(accountPassword: password)
  try await flow.didSignIn(account: "ann")
  try await flow.disable(reason: "Why")
  let _: Bool = try await flow.disable(reason: "Why")
}

func enableKeySignIn(_ flow: KeySignIn<ReleasedServer>, ask: () async -> Bool) async throws {
  try await flow.offer(reason: "Why", ask: ask)
  let _: Bool = try await flow.offer(reason: "Why", ask: ask)
  try await flow.enable(reason: "Why")
}

func useWalletUnlock(
  _ flow: WalletUnlock, key: DataKey, password: Secret, ask: () async -> Bool, open: (DataKey) async throws -> Int
) async throws(Refusal) {
  let _: FlowStatus = await flow.status()
  let _: Outcome<Int> = await flow.unlock(reason: "Why", open: open)
  let _: Outcome<Int> = await flow.unlock(accountPassword: password, open: open)
  try await flow.offer(key, reason: "Why", ask: ask)
  let _: Bool = try await flow.offer(key, reason: "Why", ask: ask)
  await flow.forget()
  let _: Bool = await flow.forget()
}

func enableWalletUnlock(
  _ flow: WalletUnlock, unwrap: () async throws -> DataKey, checkPassword: () async throws -> Void
) async throws {
  try await flow.enable(reason: "Why", unwrap: unwrap)
  try await flow.disable(checkPassword: checkPassword)
}

func useDataKey(secret: Secret) throws(Refusal) {
  let _: any (Equatable & Sendable).Type = DataKey.self
  let _: KeyPath<DataKey, Secret> = \.secret
  let _: DataKey = DataKey()
  let _: DataKey = try DataKey(unwrapped: secret)
}

func useAppSession(token: Secret) {
  let _: any (Equatable & Sendable).Type = AppSession.self
  let _: WritableKeyPath<AppSession, String> = \.account
  let _: WritableKeyPath<AppSession, Secret> = \.token
  let _: WritableKeyPath<AppSession, [String: String]> = \.context
  let _: AppSession = AppSession(account: "ann", token: token)
  let _: AppSession = AppSession(account: "ann", token: token, context: ["role": "admin"])
}

func useFlowOptions(attempts: Int?, timeout: Duration?, progress: @escaping @Sendable (FlowProgress) -> Void) {
  let _: any Sendable.Type = FlowOptions.self
  let _: WritableKeyPath<FlowOptions, FlowTexts> = \.texts
  let _: WritableKeyPath<FlowOptions, Int?> = \.attempts
  let _: WritableKeyPath<FlowOptions, Duration?> = \.timeout
  let _: WritableKeyPath<FlowOptions, Bool> = \.allowsAccountPassword
  let _: WritableKeyPath<FlowOptions, @Sendable (FlowProgress) -> Void> = \.progress
  let _: FlowOptions = FlowOptions()
  let _: FlowOptions = FlowOptions(
    attempts: attempts,
    timeout: timeout,
    allowsAccountPassword: true,
    progress: progress)
}

func useFlowTexts() {
  let _: any (Equatable & Sendable).Type = FlowTexts.self
  let _: WritableKeyPath<FlowTexts, String> = \.miss
  let _: WritableKeyPath<FlowTexts, String> = \.passwordButton
  let _: WritableKeyPath<FlowTexts, String> = \.fallback
  let _: WritableKeyPath<FlowTexts, String> = \.noFingerLeft
  let _: WritableKeyPath<FlowTexts, String> = \.noReader
  let _: FlowTexts = FlowTexts()
}

func useFlowProgress() {
  let _: any (Equatable & Sendable).Type = FlowProgress.self
  let _: KeyPath<FlowProgress, String> = \.message
  let _: KeyPath<FlowProgress, String> = \.passwordButton
  let _: KeyPath<FlowProgress, TouchProgress> = \.touch
}

func useFlowStatus() {
  let _: any (Equatable & Sendable).Type = FlowStatus.self
  let _: KeyPath<FlowStatus, FlowStatus.State> = \.state
  let _: KeyPath<FlowStatus, String?> = \.message
  let _: KeyPath<FlowStatus, Credential?> = \.credential
  let _: KeyPath<FlowStatus, String?> = \.lastAccount
}

func useFlowStatusState(_ value: FlowStatus.State) {
  let _: any (Hashable & Sendable).Type = FlowStatus.State.self
  switch value {
  case .unavailable: break
  case .notEnrolled: break
  case .ready: break
  case .enabled: break
  }
}

func useOutcome(_ outcome: Outcome<Int>) {
  let _: any Sendable.Type = Outcome<Int>.self
  switch outcome {
  case .signedIn(let value): let _: Int = value
  case .usePassword(let fallback): let _: Fallback = fallback
  }
}

func useFallback() {
  let _: any Sendable.Type = Fallback.self
  let _: KeyPath<Fallback, String?> = \.message
  let _: KeyPath<Fallback, any Error> = \.error
  let _: KeyPath<Fallback, Reason?> = \.reason
}

func useRejection(text: String) {
  let _: any (Error & Equatable & Sendable & CustomStringConvertible).Type = Rejection.self
  let _: KeyPath<Rejection, String> = \.message
  let _: KeyPath<Rejection, String> = \.description
  let _: Rejection = Rejection(text)
  let _: [Rejection] = [.passwordChanged, .accountLocked, .resetRequired, .unknownCredential]
}
