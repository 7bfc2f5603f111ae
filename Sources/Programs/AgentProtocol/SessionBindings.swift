import FingerKeySSH

/// The bindings of one connection, and what follows from them. Nothing makes a forwarded connection local again.
package struct SessionBindings: Sendable {
  package static let limit: Int = 16

  private let isFromSSH: Bool
  private var accepted: [SessionBinding] = []
  private var isMarkedAsForwarded: Bool = false

  /// - Parameter isFromSSH: Whether the client is `ssh`, which can also pass on a socket with `-R`.
  package init(isFromSSH: Bool) {
    self.isFromSSH = isFromSSH
  }

  /// Returns whether the binding is accepted. Pass nil for one that is malformed.
  package mutating func add(_ binding: SessionBinding?) -> Bool {
    guard let binding, canAccept(binding) else {
      // It may have said that the connection is forwarded.
      markAsForwarded()
      return false
    }
    accepted.append(binding)
    return true
  }

  package mutating func markAsForwarded() {
    isMarkedAsForwarded = true
  }

  /// Whether a request to sign may come from another machine.
  package func isForwarded(signingLogin isLogin: Bool) -> Bool {
    if isMarkedAsForwarded { return true }
    if accepted.contains(where: \.isForwarding) { return true }
    // ssh binds a connection that it uses itself.
    if accepted.isEmpty { return isFromSSH }
    // A client that is logging in has nothing else to sign.
    return !isLogin
  }

  /// Whether a login is for the session of the login's binding. A connection without one allows any.
  package func allows(_ login: SSHLogin) -> Bool {
    // An older ssh on the other machine sends no binding of its own.
    guard let last = accepted.last, !last.isForwarding else { return true }
    return last.sessionID == login.sessionID
  }

  /// The key of the host that a login is for, if that is known.
  package func hostKey(of login: SSHLogin) -> [UInt8]? {
    login.hostKey ?? accepted.last { !$0.isForwarding }?.hostKey
  }

  private func canAccept(_ binding: SessionBinding) -> Bool {
    if accepted.count >= Self.limit { return false }
    // A login's binding is the last.
    if accepted.contains(where: { !$0.isForwarding }) { return false }
    return !accepted.contains { $0.sessionID == binding.sessionID }
  }
}
