import FingerKey
import FingerKeyJSON
import FingerKeyPolicy
import FingerKeyProtocol

extension ScriptedState {
  func status(_ arguments: GetStatusArguments) -> StatusPayload {
    let signIn = AccessRequest(.use, .signIn)
    var status = StatusPayload()
    status.user = Self.userName
    status.obstacle = userState.firstRefusal(for: signIn, given: policyInput)
    status.misses = userState.misses.count
    status.triesLeft = triesLeft
    status.needsPassword = needsPassword
    status.enrollment = enrollmentName
    status.protection = protection
    // System sign-in has never been on, so it trusts no finger.
    status.fingers = fingers.sorted().map { finger in
      FingerPayload(finger: finger, enrolled: enrollmentDate, change: .added)
    }
    if arguments.includesReaders {
      status.readers = hasReader ? [Self.readerName] : []
      status.support = support
    }
    return status
  }

  func appState(of app: AppID) -> AppStatePayload {
    let record = userState.apps[app] ?? AppRecord()
    var state = AppStatePayload()
    state.lastAccount = record.lastAccount
    state.isDeclined = record.isDeclined
    state.credentials = AppStatePayload.reportedKinds.compactMap { kind in
      describe(CredentialID(kind, app))
    }
    return state
  }

  func credentials() -> [CredentialPayload] {
    let ids = userState.records.keys.filter { $0.kind.publicKind != nil }
    return ids.compactMap(describe).sorted(by: CredentialPayload.isListedBefore)
  }

  /// Describes a credential, if it exists.
  func describe(_ id: CredentialID) -> CredentialPayload? {
    guard let record = userState.records[id] else { return nil }
    var credential = CredentialPayload(kind: id.kind, app: id.app)
    credential.account = record.account
    credential.created = record.created
    credential.lastUsed = record.lastUsed
    credential.expires = record.expiry(as: id.kind, under: policySettings)
    credential.expiresUnused = record.expiryIfUnused(as: id.kind, under: policySettings)
    credential.isLasting = record.isLasting
    credential.suspension = userState.suspension(of: id, given: policyInput)
    credential.protection = record.protection
    credential.allowsPassword = record.allowsPassword
    credential.revocation = userState.revocation(of: id, given: policyInput)
    if let name = keyName(of: id) {
      let jwk = JSON(members: [("kid", name)])
      credential.publicKey = PublicKeyPayload(id: name, pem: name, jwk: jwk.text)
    }
    return credential
  }

  /// Describes a credential that the policy has just allowed to be created or used.
  func describeExisting(_ id: CredentialID) throws(Refusal) -> CredentialPayload {
    guard let credential = describe(id) else { throw Refusal(.serviceUnavailable) }
    return credential
  }

  private var support: StatusPayload.SupportValue {
    if !hasReader { return .noReader }
    if fingers.isEmpty { return .notEnrolled }
    return .ready
  }

  private var needsPassword: Bool {
    if userState.misses.isLockedOut { return true }
    if userState.misses.pause != nil { return true }
    return userState.hasIdleRecord
  }
}
