import FingerKeyCore
import FingerKeyMessages

// The reasons for which the policy refuses a scan. The checks run in the order in which they are
// written, and the first one that fails gives the reason. Nothing here changes the state.
// `UserState.acceptMatch` runs them again after a match. `WrongPasswords` limits password checks.

extension UserState {
  /// Finds the first reason not to scan. `review` must have run with the same facts.
  ///
  /// - Returns: The refusal, or nil if a scan may start.
  package func firstRefusal(
    for request: AccessRequest,
    given input: PolicyInput
  ) -> Refusal? {
    if let refusal = refusalOfCaller(for: request, given: input) {
      return refusal
    }
    if let refusal = refusalOfCredential(for: request, given: input) {
      return refusal
    }
    if let refusal = refusalOfPasswordEntry(for: request, given: input) {
      return refusal
    }
    if let refusal = refusalOfFinger(for: request, given: input) {
      return refusal
    }
    return refusalOfAppAccount(for: request, given: input)
  }

  // MARK: 1. The caller and the user

  /// The checks that depend on who asks, and for whom. `Enable` also runs them before it
  /// checks the password.
  package func refusalOfCaller(
    for request: AccessRequest,
    given input: PolicyInput
  ) -> Refusal? {
    // One user must not fill the database.
    if exceedsCredentialLimit(request) {
      let message = RefusalMessage.tooManyCredentials(limit: Limits.credentialsPerUser)
      return Refusal(.tooLarge, message)
    }

    // Root may test a finger, but never signs in with one.
    let onlyVerifies = request.purpose == .verify || request.purpose == .trust
    if request.id == .signIn && !onlyVerifies {
      if input.accountIsRoot { return Refusal(.notAllowed, RefusalMessage.rootCannotSignIn) }
    }

    // Settings that cannot be read might have turned the finger off. That must not lock the only copy of a secret away.
    let isFingerOn = input.settings?.isEnabled ?? false
    let isLastingByPassword = request.restsOnPassword && opensLastingWithoutTouch(request)
    guard isFingerOn || isLastingByPassword else { return Refusal(.disabledByAdmin) }

    // The finger must not open an account that the password cannot open.
    if input.accountIsLocked { return Refusal(.accountLocked) }

    // The person at the reader must be the one who is using the calling program.
    if let refusal = input.origin.refusalOfTouch { return refusal }

    // A credential that is used instead of the account password needs that password as its fallback.
    if request.id.kind.rules.isBoundToAccountPassword && !onlyVerifies {
      if input.passwordIsEmpty { return .accountHasNoPassword }
    }

    // After a change of fingers, nothing but the password would open a lasting credential.
    if request.isLasting && input.passwordIsEmpty { return .accountHasNoPassword }

    return nil
  }

  private func exceedsCredentialLimit(_ request: AccessRequest) -> Bool {
    guard request.purpose == .create else { return false }
    guard request.id.kind.rules.scope == .app else { return false }
    // Replacing a credential does not add one.
    guard records[request.id] == nil else { return false }

    let count = records.keys.count { $0.kind.rules.scope == .app }
    return count >= Limits.credentialsPerUser
  }

  // MARK: 2. The credential

  /// Why the credential can no longer be used, if it was revoked or has expired.
  package func revocation(
    of id: CredentialID,
    given input: PolicyInput
  ) -> Refusal? {
    guard let record = records[id] else { return nil }

    if let reason = record.revocation {
      return Refusal(reason, for: id.kind)
    }

    // Without the settings the limits are unknown, so nothing expires.
    guard let settings = input.settings else { return nil }
    if record.hasExpired(as: id.kind, under: settings, at: input.now) {
      return Refusal(.expired, id.kind.messages.expiredButNotErased)
    }
    return nil
  }

  private func refusalOfCredential(
    for request: AccessRequest,
    given input: PolicyInput
  ) -> Refusal? {
    let id = request.id

    // Neither of these uses a credential, so the state of an ordinary one does not matter.
    if request.purpose == .create || request.purpose == .trust {
      // The next review would revoke or suspend the credential.
      if input.resetIsForced { return Refusal(.passwordChanged, RefusalMessage.resetRequired) }
      return refusalOfReplacement(for: request, given: input)
    }

    if let refusal = revocation(of: id, given: input) { return refusal }

    guard let record = records[id] else {
      // A finger can be tested without a credential.
      if request.purpose == .verify { return nil }
      return refusalOfMissingCredential(id)
    }

    if record.isLasting { return refusalOfLastingUse(of: record, for: request, given: input) }

    // An approval is for lasting credentials, whose rules do not depend on the finger then.
    if request.purpose == .useByApproval { return Refusal(.notAllowed, id.kind.messages.needsTouch) }

    // The password works instead of a touch only if the app allowed that for this credential.
    if request.purpose == .useByPassword {
      guard record.allowsPassword else { return Refusal(.notAllowed, id.kind.messages.needsTouch) }
    }

    return nil
  }

  private func refusalOfMissingCredential(_ id: CredentialID) -> Refusal {
    if let formerUID = formerUIDCredentials[id] {
      let message = id.kind.messages.madeUnderFormerUID(uid: formerUID)
      return Refusal(.notEnabled, message)
    }
    return Refusal(.notEnabled, for: id.kind)
  }

  // MARK: 3. The account's password entry

  /// A credential that is bound to the account password needs a way to notice a password change. A new lasting one
  /// needs a password that the service can check.
  private func refusalOfPasswordEntry(
    for request: AccessRequest,
    given input: PolicyInput
  ) -> Refusal? {
    guard request.id.kind.rules.isBoundToAccountPassword || request.isLasting else { return nil }
    if request.purpose == .trust { return nil }

    if request.purpose != .create {
      // Without a credential, the request only tests the finger.
      guard let record = records[request.id] else { return nil }

      // The hash cannot be compared with the one that the credential is bound to.
      let isBoundToHash = record.binding?.password != nil
      if isBoundToHash && input.password == nil {
        return Refusal(.serviceUnavailable, RefusalMessage.passwordEntryUnreadable)
      }
    }

    if input.passwordIsLocal { return nil }

    // A password on a server can change unnoticed, so an administrator must allow such accounts.
    let allowsNetworkAccounts = input.settings?.allowsNetworkAccounts ?? false
    if allowsNetworkAccounts { return nil }
    return Refusal(.notAllowed, RefusalMessage.noLocalPassword)
  }

  // MARK: 4. The finger

  private func refusalOfFinger(
    for request: AccessRequest,
    given input: PolicyInput
  ) -> Refusal? {
    // There were too many misses, or the user has locked the finger.
    let settings = input.settings ?? PolicySettings()
    if let refusal = misses.refusal(under: settings, at: input.now) { return refusal }

    // The credential was unused for too long, or the date has jumped. It can still be replaced.
    if request.purpose != .create, let record = records[request.id], record.isIdle {
      return record.isLasting ? Refusal(.idle, LastingMessage.idle) : Refusal(.idle)
    }

    // This login needs the password to unlock a keyring or an encrypted home.
    if request.id == .signIn {
      if input.isFirstLogin { return Refusal(.firstLogin) }
    }

    // Prints that cannot be read may have been changed.
    if input.enrollment == nil, !opensLastingWithoutTouch(request) { return Refusal(.enrollmentUnknown) }

    return nil
  }

  // MARK: 5. The app account

  private func refusalOfAppAccount(
    for request: AccessRequest,
    given input: PolicyInput
  ) -> Refusal? {
    guard let stored = records[request.id] else { return nil }
    if stored.belongs(to: request.account) { return nil }

    let kind = request.id.kind
    switch request.purpose {
    case .create:
      if kind.rules.replacesOtherAccounts { return nil }
      // A server may still trust the other account's credential, unless it is no longer valid.
      if revocation(of: request.id, given: input) != nil { return nil }
    case .use, .useByPassword, .useByApproval, .trust, .verify:
      // A request that names no account accepts any.
      if request.account == nil { return nil }
    }
    return Refusal(.accountMismatch, for: kind)
  }
}
