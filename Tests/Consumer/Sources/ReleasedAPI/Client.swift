import FingerKey

// `Client` and its values in release 0.1.0. Core.swift explains the method.

func useClient(user: String?, address: String?) {
  let _: any Sendable.Type = Client.self
  let _: Client = Client()
  let _: Client = Client(user: user, busAddress: address)
}

func useSignInCalls(client: Client, password: Secret, enrollment: String?, prompt: Prompt) async throws(Refusal) {
  let _: Status = try await client.status()
  let _: Status = try await client.status(readers: false)
  try await client.enable(password: password, enrollment: enrollment, prompt: prompt)
  try await client.disable(password: password)
  try await client.lock()
  try await client.unlock(password: password)
  try await client.verify(prompt: prompt)
  try await client.revoke(user: "alice")
  let _: Int = try await client.revoke(user: "alice")
  let _: [Credential] = try await client.credentials()
  let _: [AuditEvent] = try await client.log()
  let _: [AuditEvent] = try await client.log(limit: Int.max)
  let _: Statistics = try await client.statistics()
}

func useAppCalls(client: Client, app: AppID, account: String?, isDeclined: Bool?) async throws(Refusal) {
  let _: AppState = try await client.state(of: app)
  try await client.update(app)
  try await client.update(app, lastAccount: account, isDeclined: isDeclined)
}

func useTokenCalls(client: Client, app: AppID, secret: Secret, text: String?, password: Secret?, prompt: Prompt)
  async throws(Refusal)
{
  try await client.storeToken(secret, for: app, prompt: prompt)
  let _: Credential = try await client.storeToken(
    secret,
    for: app,
    account: text,
    context: text,
    lifetime: Lifetime.unlimited,
    requireHardware: true,
    allowPassword: true,
    prompt: prompt)
  let _: Token = try await client.token(for: app, prompt: prompt)
  let _: Token = try await client.token(for: app, account: text, password: password, prompt: prompt)
  try await client.deleteToken(for: app)
  let _: Bool = try await client.deleteToken(for: app)
}

func useRefresh(client: Client, app: AppID, account: String?, prompt: Prompt, exchange: (Token) async throws -> Secret)
  async throws
{
  try await client.refreshToken(for: app, prompt: prompt, exchange: exchange)
  let _: Token = try await client.refreshToken(for: app, account: account, prompt: prompt, exchange: exchange)
}

func useKeyCalls(client: Client, app: AppID, text: String?, password: Secret?, prompt: Prompt) async throws(Refusal) {
  try await client.createKey(for: app, prompt: prompt)
  let _: NewKey = try await client.createKey(
    for: app,
    account: text,
    challenge: text,
    neverExpires: true,
    requireHardware: true,
    allowPassword: true,
    prompt: prompt)
  let _: String = try await client.sign("challenge", for: app, prompt: prompt)
  let _: String = try await client.sign(
    "challenge",
    for: app,
    action: KeyAction.revoke,
    account: text,
    password: password,
    prompt: prompt)
  try await client.deleteKey(for: app)
  let _: Bool = try await client.deleteKey(for: app)
}

func usePrompt(text: String?, timeout: Duration?, attempts: Int?, progress: @escaping @Sendable (TouchProgress) -> Void)
{
  let _: any Sendable.Type = Prompt.self
  let _: WritableKeyPath<Prompt, String?> = \.reason
  let _: WritableKeyPath<Prompt, Duration?> = \.timeout
  let _: WritableKeyPath<Prompt, Int?> = \.attempts
  let _: WritableKeyPath<Prompt, String?> = \.reader
  let _: WritableKeyPath<Prompt, @Sendable (TouchProgress) -> Void> = \.progress
  let _: Prompt = Prompt(reason: text)
  let _: Prompt = Prompt(reason: text, timeout: timeout, attempts: attempts, reader: text, progress: progress)
}

func useTouchProgress() {
  let _: any (Equatable & Sendable).Type = TouchProgress.self
  let _: KeyPath<TouchProgress, TouchProgress.Kind> = \.kind
  let _: KeyPath<TouchProgress, String> = \.message
  let _: KeyPath<TouchProgress, Int?> = \.triesLeft
  let _: KeyPath<TouchProgress, Finger?> = \.finger
  let _: KeyPath<TouchProgress, Bool> = \.isOnDesktop
}

func useTouchProgressKind(_ value: TouchProgress.Kind) {
  let _: any (Hashable & Sendable & RawRepresentable).Type = TouchProgress.Kind.self
  let _: KeyPath<TouchProgress.Kind, String> = \.rawValue
  let _: (String) -> TouchProgress.Kind? = TouchProgress.Kind.init(rawValue:)
  switch value {
  case .waiting: break
  case .retry: break
  case .miss: break
  }
}

func useStatus() {
  let _: any (Equatable & Sendable).Type = Status.self
  let _: KeyPath<Status, String> = \.user
  let _: KeyPath<Status, Status.SignIn> = \.signIn
  let _: KeyPath<Status, Refusal?> = \.obstacle
  let _: KeyPath<Status, Status.Support?> = \.support
  let _: KeyPath<Status, [String]> = \.readers
  let _: KeyPath<Status, Int> = \.misses
  let _: KeyPath<Status, Int> = \.triesLeft
  let _: KeyPath<Status, Bool> = \.needsPassword
  let _: KeyPath<Status, [Status.EnrolledFinger]> = \.fingers
  let _: KeyPath<Status, String?> = \.enrollment
  let _: KeyPath<Status, Protection> = \.protection
  let _: KeyPath<Status, Bool> = \.listsKeys
  let _: KeyPath<Status, String?> = \.settingsError
}

func useStatusSignIn(_ value: Status.SignIn) {
  let _: any (Hashable & Sendable & RawRepresentable).Type = Status.SignIn.self
  let _: KeyPath<Status.SignIn, String> = \.rawValue
  let _: (String) -> Status.SignIn? = Status.SignIn.init(rawValue:)
  switch value {
  case .off: break
  case .on: break
  case .revoked: break
  }
}

func useStatusSupport(_ value: Status.Support) {
  let _: any (Hashable & Sendable & RawRepresentable).Type = Status.Support.self
  let _: KeyPath<Status.Support, String> = \.rawValue
  let _: (String) -> Status.Support? = Status.Support.init(rawValue:)
  switch value {
  case .noReader: break
  case .notEnrolled: break
  case .ready: break
  }
}

func useStatusEnrolledFinger() {
  let _: any (Equatable & Sendable).Type = Status.EnrolledFinger.self
  let _: KeyPath<Status.EnrolledFinger, Finger> = \.finger
  let _: KeyPath<Status.EnrolledFinger, Int?> = \.enrolled
  let _: KeyPath<Status.EnrolledFinger, Status.EnrolledFinger.Change> = \.change
}

func useStatusEnrolledFingerChange(_ value: Status.EnrolledFinger.Change) {
  let _: any (Hashable & Sendable & RawRepresentable).Type = Status.EnrolledFinger.Change.self
  let _: KeyPath<Status.EnrolledFinger.Change, String> = \.rawValue
  let _: (String) -> Status.EnrolledFinger.Change? = Status.EnrolledFinger.Change.init(rawValue:)
  switch value {
  case .same: break
  case .added: break
  case .replaced: break
  case .removed: break
  }
}

func useCredential() {
  let _: any (Equatable & Sendable).Type = Credential.self
  let _: KeyPath<Credential, CredentialKind> = \.kind
  let _: KeyPath<Credential, AppID?> = \.app
  let _: KeyPath<Credential, String?> = \.account
  let _: KeyPath<Credential, Int> = \.created
  let _: KeyPath<Credential, Int> = \.lastUsed
  let _: KeyPath<Credential, Int?> = \.expires
  let _: KeyPath<Credential, Protection?> = \.protection
  let _: KeyPath<Credential, Bool> = \.allowsPassword
  let _: KeyPath<Credential, PublicKey?> = \.publicKey
  let _: KeyPath<Credential, Refusal?> = \.revocation
}

func usePublicKey() {
  let _: any (Equatable & Sendable).Type = PublicKey.self
  let _: KeyPath<PublicKey, String> = \.id
  let _: KeyPath<PublicKey, String> = \.pem
  let _: KeyPath<PublicKey, String> = \.jwk
}

func useToken() {
  let _: any (Equatable & Sendable).Type = Token.self
  let _: KeyPath<Token, Secret> = \.secret
  let _: KeyPath<Token, String?> = \.context
  let _: KeyPath<Token, Credential> = \.credential
}

func useNewKey() {
  let _: any (Equatable & Sendable).Type = NewKey.self
  let _: KeyPath<NewKey, Credential> = \.credential
  let _: KeyPath<NewKey, PublicKey> = \.publicKey
  let _: KeyPath<NewKey, String?> = \.signature
}

func useLifetime(_ value: Lifetime) {
  let _: any (Equatable & Sendable).Type = Lifetime.self
  switch value {
  case .standard: break
  case .atMost(let time): let _: Duration = time
  case .unlimited: break
  }
}

func useAppState() {
  let _: any (Equatable & Sendable).Type = AppState.self
  let _: KeyPath<AppState, String?> = \.lastAccount
  let _: KeyPath<AppState, Bool> = \.isDeclined
  let _: KeyPath<AppState, Credential?> = \.token
  let _: KeyPath<AppState, Credential?> = \.key
}

func useAuditEvent() {
  let _: any (Equatable & Sendable).Type = AuditEvent.self
  let _: KeyPath<AuditEvent, Int> = \.time
  let _: KeyPath<AuditEvent, String> = \.name
  let _: KeyPath<AuditEvent, String> = \.program
  let _: KeyPath<AuditEvent, CredentialKind?> = \.kind
  let _: KeyPath<AuditEvent, String?> = \.service
  let _: KeyPath<AuditEvent, String?> = \.app
  let _: KeyPath<AuditEvent, String?> = \.reason
}

func useStatistics() {
  let _: any (Equatable & Sendable).Type = Statistics.self
  let _: KeyPath<Statistics, Int> = \.matches
  let _: KeyPath<Statistics, Int> = \.misses
  let _: KeyPath<Statistics, Int> = \.failures
  let _: KeyPath<Statistics, Int> = \.fallbacks
  let _: KeyPath<Statistics, Int> = \.fingerSignIns
  let _: KeyPath<Statistics, Int> = \.passwordSignIns
  let _: KeyPath<Statistics, Double?> = \.successRate
  let _: KeyPath<Statistics, Double?> = \.missesPer100Matches
  let _: KeyPath<Statistics, Double?> = \.fingerShare
  let _: KeyPath<Statistics, Double?> = \.fallbackShare
  let _: KeyPath<Statistics, Double?> = \.meanSeconds
}
