import FingerKeyCore

/// Everything that is stored about a credential, except its secret. Dates are seconds since 1970.
package struct CredentialRecord: Equatable, Sendable {
  package var state: CredentialState
  package var created: Int
  package var lastUsed: Int
  /// The lifetime that the app asked for, in seconds. Without one, the machine's limit applies.
  /// Zero means that the credential expires neither by age nor by lack of use.
  package var lifetime: Int?
  /// Whether the finger is refused because of a long time without use, or a doubtful date.
  /// The account password clears this.
  package var isIdle: Bool = false
  /// The app account that the credential belongs to.
  package var account: String?
  package var protection: Protection?
  /// Whether the app accepts the account password instead of a touch.
  package var allowsPassword: Bool = false
  /// Whether the secret may be the only copy. What would revoke another credential then only suspends the finger.
  package var isLasting: Bool = false
  /// Why a lasting credential refuses the finger until the user has reviewed the fingers.
  package var suspension: Reason?
  package var publicKey: [UInt8]?
  /// `PolicyInput.enrollmentAfterRestore` for the prints that the credential is bound to.
  package var enrollmentAfterRestore: Digest?
  package var clocks: ClockReadings = ClockReadings()

  package init(_ state: CredentialState, created: Int) {
    self.state = state
    self.created = created
    lastUsed = created
  }

  /// Makes the record of a credential that is created at `input.now`.
  package init(_ binding: Binding, given input: PolicyInput) {
    self.init(.bound(binding), created: input.now.date)
    enrollmentAfterRestore = input.enrollmentAfterRestore
    clocks.created = input.now
    clocks.lastUsed = input.now
    clocks.steadySince = input.now
  }

  /// Sets what the caller has chosen for a new credential. The password always opens a lasting one.
  package mutating func configure(account: String?, lifetime: Int?, allowsPassword: Bool, isLasting: Bool) {
    self.account = account
    self.lifetime = lifetime
    self.allowsPassword = allowsPassword || isLasting
    self.isLasting = isLasting
  }

  /// What the credential is bound to, unless it has been revoked.
  package var binding: Binding? {
    switch state {
    case .bound(let binding): binding
    case .revoked: nil
    }
  }

  /// Why the credential was revoked, if it was.
  package var revocation: Reason? {
    switch state {
    case .bound: nil
    case .revoked(let reason): reason
    }
  }

  /// Compares the accounts' bytes, because `String` treats some different spellings as equal.
  func belongs(to otherAccount: String?) -> Bool {
    guard let account else { return otherAccount == nil }
    guard let otherAccount else { return false }
    return account.utf8.elementsEqual(otherAccount.utf8)
  }

  /// Finds the first change since the credential was created that revokes it, or suspends a lasting one.
  func reasonToRevoke(
    as kind: StoredKind,
    given input: PolicyInput
  ) -> Reason? {
    // It has been revoked already.
    guard let binding else { return nil }

    // This check is first, because under another host key every other digest differs too.
    if input.machine != binding.machine { return .keyLost }

    // Someone else may have enrolled a finger.
    if printsDiffer(from: binding, given: input) { return .enrollmentChanged }

    // A credential that is used instead of the account password ends with that password.
    if kind.rules.isBoundToAccountPassword {
      if passwordDiffers(from: binding, given: input) { return .passwordChanged }
    }

    // An administrator has forced a password reset. This revokes every kind of credential.
    if input.resetIsForced { return .passwordChanged }

    return nil
  }

  private func printsDiffer(
    from binding: Binding,
    given input: PolicyInput
  ) -> Bool {
    // A fact that cannot be read revokes nothing.
    guard let enrollment = input.enrollment else { return false }
    if enrollment == binding.enrollment { return false }
    // The same prints, restored from a backup, are not a change.
    if enrollment == self.enrollmentAfterRestore { return false }
    return true
  }

  private func passwordDiffers(
    from binding: Binding,
    given input: PolicyInput
  ) -> Bool {
    // A fact that cannot be read revokes nothing.
    guard let password = input.password else { return false }
    return password != binding.password
  }
}
