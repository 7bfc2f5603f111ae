import FingerKeyCore

/// What a touch is wanted for.
package struct AccessRequest: Equatable, Sendable {
  package enum Purpose: Sendable {
    /// To make the credential, in place of any earlier one.
    case create
    case use
    /// To use it with the account password, which the service has just accepted, in place of a touch.
    case useByPassword
    /// To use it if there is one, and otherwise only to test the finger.
    case verify
  }

  package let purpose: Purpose
  package let id: CredentialID
  /// The account that the credential has to belong to.
  package let account: String?

  package init(_ purpose: Purpose, _ id: CredentialID, account: String? = nil) {
    (self.purpose, self.id, self.account) = (purpose, id, account)
  }
}

/// All that is remembered of one user, and the rules that change it.
package struct UserState: Equatable, Sendable {
  package var records: [CredentialID: CredentialRecord] = [:]
  package var apps: [AppID: AppRecord] = [:]
  package var misses: Misses = Misses()
  package var wrongPasswords: WrongPasswords = WrongPasswords()
  /// Whether sign-in has been offered, or its latest revocation pointed out.
  package var noticeWasShown: Bool = false
  /// Credentials that were made when this name had another uid, each with that uid. They may be another person's, so
  /// they open nothing unless the uid is changed back. Removing one from here erases it.
  package var setAside: [CredentialID: UInt32] = [:]

  package init() {}

  /// Revokes what the facts revoke, and latches idleness. It must run, and be saved, whenever facts are read.
  package mutating func review(_ facts: PolicyInput) {
    misses.dropFinishedPause(at: facts.now)
    wrongPasswords.dropFinishedPause(at: facts.now)
    for (id, record) in records where record.binding != nil {
      if let reason = record.reasonToRevoke(as: id.kind, given: facts) {
        revoke(id, because: reason)
      } else {
        update(record, as: id, given: facts)
      }
    }
  }

  /// Why the credential can no longer be used, if it was revoked or has expired.
  package func revocation(of id: CredentialID, given facts: PolicyInput) -> Refusal? {
    guard let record = records[id] else { return nil }
    if let reason = record.revocation { return Refusal(reason, for: id.kind) }
    guard let rules = facts.rules, record.hasExpired(as: id.kind, under: rules, at: facts.now) else { return nil }
    return Refusal(
      .expired,
      "The \(id.kind.rawValue) is too old or was unused for too long; sign in to the app with its password and set it "
        + "up again, or correct the date if it is wrong.")
  }

  /// The first reason not to scan, after a review. Nil means that a scan may start.
  package mutating func refusal(for ask: AccessRequest, given facts: PolicyInput) -> Refusal? {
    review(facts)
    return refusalAsReviewed(for: ask, given: facts)
  }

  /// The same, for a ledger that has just been reviewed under these very facts.
  package func refusalAsReviewed(for ask: AccessRequest, given facts: PolicyInput) -> Refusal? {
    refusalOfCaller(for: ask, given: facts) ?? refusalOfCredential(for: ask, given: facts)
      ?? refusalOfFinger(for: ask, given: facts) ?? refusalOfAccount(for: ask, given: facts)
  }

  /// Takes a match against the prints that `scanned` stands for. All is decided again, as anything may have changed
  /// during the scan. It returns what a new credential is to be bound to; if it throws, nothing may be released.
  package mutating func acceptMatch(of scanned: Digest, for ask: AccessRequest, given facts: PolicyInput)
    throws(Refusal) -> Binding
  {
    if let refusal = refusal(for: ask, given: facts) { throw refusal }
    guard facts.enrollment == scanned else { throw Refusal(.enrollmentChanged, for: ask.id.kind) }
    misses = Misses()
    if ask.purpose == .create { setAside[ask.id] = nil } else { records[ask.id]?.noteUse(at: facts.now) }
    return Binding(machine: facts.machine, enrollment: scanned, password: ask.id == .signIn ? facts.password : nil)
  }

  /// Whether the account password would change anything.
  package var wantsPassword: Bool { misses != Misses() || hasIdleRecord }

  package var hasIdleRecord: Bool { records.values.contains { $0.isIdle } }

  /// Takes the account password, which the service has checked itself. It undoes no revocation.
  package mutating func acceptPassword(given facts: PolicyInput) {
    review(facts)
    misses = Misses()
    wrongPasswords = WrongPasswords()
    for (id, record) in records where record.isIdle { records[id]?.wake(as: id.kind, at: facts.now) }
  }

  /// The first reason stays.
  package mutating func revoke(_ id: CredentialID, because reason: Reason) {
    guard records[id]?.binding != nil else { return }
    records[id]?.state = .revoked(reason)
    records[id]?.isIdle = false
    records[id]?.protection = nil
    records[id]?.enrollmentAfterRestore = nil
    if id == .signIn { noticeWasShown = false }
  }

  /// The rows that turn on who is asking, for whom. They come before a password is even checked.
  package func refusalOfCaller(for ask: AccessRequest, given facts: PolicyInput) -> Refusal? {
    if ask.purpose == .create, ask.id != .signIn, records[ask.id] == nil,
      records.keys.count(where: { $0 != .signIn }) >= Limits.credentialsPerUser
    {
      return Refusal(.tooLarge, "You have \(Limits.credentialsPerUser) credentials, which is the limit; delete one.")
    }
    if ask.id == .signIn, ask.purpose != .verify, facts.accountIsRoot {
      return Refusal(.notAllowed, "root cannot sign in with a finger; use the password, or your own account.")
    }
    guard let rules = facts.rules, rules.isEnabled else { return Refusal(.disabledByAdmin) }
    if facts.accountIsLocked { return Refusal(.accountLocked) }
    if let refusal = facts.origin.refusalOfTouch { return refusal }
    if ask.id == .signIn, ask.purpose != .verify, facts.passwordIsEmpty { return .accountHasNoPassword }
    return nil
  }

  /// Brings a record that the facts do not revoke up to date.
  private mutating func update(_ stored: CredentialRecord, as id: CredentialID, given facts: PolicyInput) {
    guard let rules = facts.rules else { return }
    var record = stored
    // Format 1 did not keep this.
    if record.enrollmentAfterRestore == nil { record.enrollmentAfterRestore = facts.enrollmentAfterRestore }
    record.observeClocks(as: id.kind, under: rules, at: facts.now)
    // An untouched dictionary is compared with the stored one at no cost.
    if record != stored { records[id] = record }
    if record.hasExpiredForGood(as: id.kind, under: rules, at: facts.now) { revoke(id, because: .expired) }
  }

  private func refusalOfCredential(for ask: AccessRequest, given facts: PolicyInput) -> Refusal? {
    let (kind, record) = (ask.id.kind, ask.purpose == .create ? nil : records[ask.id])
    if ask.purpose != .create, let revocation = revocation(of: ask.id, given: facts) { return revocation }
    if ask.purpose == .create, facts.resetIsForced {
      return Refusal(.passwordChanged, "The account password must be reset first; run `passwd`, then try again.")
    }
    if ask.purpose == .use || ask.purpose == .useByPassword, record == nil { return refusalOfMissing(ask.id) }
    if ask.purpose == .useByPassword, record?.allowsPassword != true {
      return Refusal(
        .notAllowed, "Only a touch opens this \(kind.rawValue); use the finger, or the app's own password.")
    }
    guard kind == .signIn, ask.purpose == .create || record != nil else { return nil }
    if record?.binding?.password != nil, facts.password == nil {
      return Refusal(.serviceUnavailable, "The account's password entry cannot be read; use your password.")
    }
    if !facts.passwordIsLocal, facts.rules?.allowsNetworkAccounts != true {
      return Refusal(.notAllowed, "This account has no local password; ask an administrator about `network-accounts`.")
    }
    return nil
  }

  private func refusalOfMissing(_ id: CredentialID) -> Refusal {
    guard let formerUID = setAside[id] else { return Refusal(.notEnabled, for: id.kind) }
    let step = id == .signIn ? "run `fingerkey enable`" : "set it up again in the app"
    return Refusal(
      .notEnabled,
      "This account had uid \(formerUID) when its \(id.kind.rawValue) was set up, and that works under no other; "
        + "\(step), or have the uid changed back.")
  }

  private func refusalOfFinger(for ask: AccessRequest, given facts: PolicyInput) -> Refusal? {
    if let refusal = misses.refusal(under: facts.rules ?? PolicySettings(), at: facts.now) { return refusal }
    if ask.purpose != .create, records[ask.id]?.isIdle == true { return Refusal(.idle) }
    if ask.id == .signIn, facts.isFirstLogin { return Refusal(.firstLogin) }
    if facts.enrollment == nil { return Refusal(.enrollmentUnknown) }
    return nil
  }

  private func refusalOfAccount(for ask: AccessRequest, given facts: PolicyInput) -> Refusal? {
    guard let held = records[ask.id] else { return nil }
    // A new token replaces anyone's. A key that a server may still trust makes way only for its own account.
    let isLiveKey = ask.id.kind == .key && revocation(of: ask.id, given: facts) == nil
    let mustAgree = ask.purpose == .create ? isLiveKey : ask.account != nil
    let agrees = held.account.map { Array($0.utf8) } == ask.account.map { Array($0.utf8) }
    return mustAgree && !agrees ? Refusal(.accountMismatch, for: ask.id.kind) : nil
  }
}
