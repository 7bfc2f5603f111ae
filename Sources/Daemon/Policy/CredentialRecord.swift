import FingerKeyCore

/// Names one of a user's credentials.
package struct CredentialID: Hashable, Sendable {
  package let kind: StoredKind
  /// Nil for sign-in.
  package let app: AppID?

  package init(_ kind: StoredKind, _ app: AppID?) { (self.kind, self.app) = (kind, app) }

  package static let signIn: CredentialID = CredentialID(.signIn, nil)
}

/// What was true when a credential was made, and has to stay true.
package struct Binding: Equatable, Sendable {
  package let machine: Digest
  package let enrollment: Digest
  /// For sign-in, where the hash could be seen.
  package let password: Digest?

  package init(machine: Digest, enrollment: Digest, password: Digest?) {
    (self.machine, self.enrollment, self.password) = (machine, enrollment, password)
  }
}

/// A credential, less its secret. Dates are seconds since 1970.
package struct CredentialRecord: Equatable, Sendable {
  /// A revoked record has no binding left, so nothing can make it good again.
  package enum State: Equatable, Sendable {
    case bound(Binding)
    case revoked(Reason)
  }

  package var state: State
  package var created: Int
  package var lastUsed: Int
  /// In seconds. Nil is the machine's limit; zero waives both age and disuse.
  package var lifetime: Int?
  package var isIdle: Bool = false
  package var account: String?
  package var protection: Protection?
  /// The app lets the account password stand in for the touch.
  package var allowsPassword: Bool = false
  package var publicKey: [UInt8]?
  /// `PolicyInput.enrollmentAfterRestore` for the prints that it is bound to.
  package var enrollmentAfterRestore: Digest?
  package var clocks: ClockReadings = ClockReadings()

  package init(_ state: State, created: Int) { (self.state, self.created, lastUsed) = (state, created, created) }

  /// A credential that is made now.
  package init(_ binding: Binding, given facts: PolicyInput) {
    self.init(.bound(binding), created: facts.now.date)
    enrollmentAfterRestore = facts.enrollmentAfterRestore
    clocks.created = facts.now
    clocks.lastUsed = facts.now
    clocks.steadySince = facts.now
  }

  package var binding: Binding? { if case .bound(let binding) = state { binding } else { nil } }
  package var revocation: Reason? { if case .revoked(let reason) = state { reason } else { nil } }

  /// A fact that cannot be read revokes nothing.
  func reasonToRevoke(as kind: StoredKind, given facts: PolicyInput) -> Reason? {
    guard let binding else { return nil }
    // First, because under another host key every other digest differs too.
    if facts.machine != binding.machine { return .keyLost }
    if let enrollment = facts.enrollment, ![binding.enrollment, enrollmentAfterRestore].contains(enrollment) {
      return .enrollmentChanged
    }
    if kind == .signIn, let password = facts.password, password != binding.password { return .passwordChanged }
    if facts.resetIsForced { return .passwordChanged }
    return nil
  }
}

/// What an app remembers between runs without any credential. No rule depends on it.
package struct AppRecord: Equatable, Sendable {
  package var lastAccount: String?
  package var isDeclined: Bool

  package init(lastAccount: String? = nil, isDeclined: Bool = false) {
    (self.lastAccount, self.isDeclined) = (lastAccount, isDeclined)
  }
}
