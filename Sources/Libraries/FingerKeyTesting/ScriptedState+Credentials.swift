import FingerKey
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeyProtocol

/// A token's secret parts.
struct ScriptedToken {
  /// Each token that is stored gets a new number, even if its bytes are the same.
  let number: Int
  let secret: Secret
  let context: String?
}

/// A connection's permit to replace a token once.
struct ScriptedPermit {
  let app: AppID
  let token: ScriptedToken
  /// The uptime at which the permit ends.
  let end: Duration
}

extension ScriptedState {
  // MARK: Records

  mutating func addRecord(_ id: CredentialID, boundTo binding: Binding, options: CreationOptions) {
    var record = CredentialRecord(binding, given: policyInput)
    record.configure(
      account: options.account,
      lifetime: options.lifetime,
      allowsPassword: options.allowsPassword,
      isLasting: options.isLasting)
    record.protection = protection
    userState.records[id] = record
    if let app = id.app {
      userState.apps[app]?.isDeclined = false
    }
  }

  /// Returns whether there was such a credential.
  mutating func delete(_ id: CredentialID) -> Bool {
    userState.records.removeValue(forKey: id) != nil
  }

  mutating func updateApp(_ arguments: UpdateAppArguments) throws(Refusal) {
    var apps = userState.apps
    var record = apps[arguments.app] ?? AppRecord()
    if let account = arguments.lastAccount {
      record.lastAccount = account.isEmpty ? nil : account
    }
    if let isDeclined = arguments.isDeclined {
      record.isDeclined = isDeclined
    }
    let isEmpty = record == AppRecord()
    apps[arguments.app] = isEmpty ? nil : record

    let limit = Limits.credentialsPerUser
    guard apps.count <= limit else {
      throw Refusal(.tooLarge, ServiceMessage.tooManyAppRecords(limit: limit))
    }
    userState.apps = apps
  }

  // MARK: Tokens

  mutating func storeToken(_ secret: Secret, context: String?, for app: AppID) {
    tokenCount += 1
    // The real service cannot distinguish an empty context from none.
    let storedContext = context == "" ? nil : context
    tokens[app] = ScriptedToken(number: tokenCount, secret: secret, context: storedContext)
  }

  mutating func grantPermit(
    for token: ScriptedToken,
    of app: AppID,
    to connection: ObjectIdentifier
  ) throws(Refusal) {
    permits[connection] = nil
    let openPermits = permits.values.count { uptime < $0.end }
    guard openPermits < RefreshLimits.permitsPerUser else {
      throw Refusal(.busy, ServiceMessage.tooManyRefreshes)
    }
    permits[connection] = ScriptedPermit(
      app: app,
      token: token,
      end: uptime + RefreshLimits.permitLifetime)
  }

  /// Uses the connection's permit up. It needs neither the reader nor the TPM.
  mutating func replaceToken(
    _ arguments: ReplaceTokenArguments,
    from connection: ObjectIdentifier
  ) throws(Refusal) {
    let app = arguments.app
    let noPermit = Refusal(.notAllowed, ServiceMessage.noRefreshPermit)
    guard let permit = permits.removeValue(forKey: connection) else { throw noPermit }
    guard uptime < permit.end else { throw noPermit }
    guard permit.app == app else { throw noPermit }
    try refreshAndRequire(AccessRequest(.use, CredentialID(.token, app)))
    guard tokens[app]?.number == permit.token.number else { throw noPermit }

    let context = arguments.context ?? permit.token.context
    storeToken(arguments.secret, context: context, for: app)
  }

  // MARK: Keys

  /// Gives the record a key, which is only a name.
  mutating func generateKey(for id: CredentialID) {
    keyCount += 1
    userState.records[id]?.publicKey = Array("scripted-key-\(keyCount)".utf8)
  }

  func keyName(of id: CredentialID) -> String? {
    guard let bytes = userState.records[id]?.publicKey else { return nil }
    return String(decoding: bytes, as: UTF8.self)
  }

  /// Records what was signed, and returns the name under which it can be looked up.
  mutating func sign(_ challenge: String, as action: KeyAction, with id: CredentialID) -> String {
    let signature = "scripted-signature-\(statements.count + 1)"
    statements[signature] = ScriptedService.Statement(
      keyID: keyName(of: id) ?? "",
      account: userState.records[id]?.account,
      action: action,
      challenge: challenge)
    return signature
  }
}
