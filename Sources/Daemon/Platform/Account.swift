import FingerKeyCore

/// A user, as the account database has them now.
package struct Account: Sendable {
  /// The account's line in the shadow file. Days count from 1970, and -1 is "not set".
  package struct Shadow: Sendable {
    package var hash: Secret
    package var lastChange: Int = -1
    package var maximumAge: Int = -1
    package var graceDays: Int = -1
    package var expiry: Int = -1

    package init(hash: Secret) { self.hash = hash }
  }

  /// The canonical name, which is safe as a path component.
  package let name: String
  package let uid: UInt32
  package let home: String
  /// Nil for a network account.
  package var shadow: Shadow?
  /// The second field of the passwd entry. Unless it points to the shadow file, pam_unix takes it as the hash.
  package var passwordField: Secret = Secret("x")
  /// Whether `/etc/passwd` lists the account. A directory server's accounts have a placeholder in place of a hash.
  package var isLocal: Bool

  package init(name: String, uid: UInt32, home: String, shadow: Shadow?) {
    self.name = name
    self.uid = uid
    self.home = home
    self.shadow = shadow
    isLocal = shadow != nil
  }

  /// The hash that sign-in is bound to. Locking and unlocking do not change it, since neither is a new password.
  package var passwordHash: Secret? {
    guard let shadow else { return nil }
    let fieldIsInForce = passwordField.isEmpty || passwordField.isUsableHash
    return (fieldIsInForce ? passwordField : shadow.hash).withoutLockMark
  }

  /// As opposed to nothing, or a placeholder such as `*`.
  package var hasLocalPassword: Bool { passwordHash?.isUsableHash ?? false }

  package var hasEmptyPassword: Bool { hashInForce?.isEmpty ?? false }

  /// Whether pam_unix would refuse every password because of what stands in place of the hash.
  var lacksUsableHash: Bool {
    guard let hashInForce else { return true }
    return !hashInForce.isEmpty && !hashInForce.isUsableHash
  }

  package var resetIsForced: Bool { shadow?.lastChange == 0 }

  /// Whether pam_unix would turn the account away, whatever the password.
  package func isLocked(on date: Int, allowsNetworkAccounts: Bool = false) -> Bool {
    if passwordField.hasLockMark { return true }
    if let shadow, shadow.locks(onDay: date / 86400) { return true }
    guard lacksUsableHash, isLocal else { return false }
    // A hash that is still there, but marked or overridden, is a lock.
    if hasLocalPassword { return true }
    // So is a bare `*` or a missing shadow entry, except where a local account may have its password on a server, as
    // with Kerberos.
    return !allowsNetworkAccounts
  }

  /// What pam_unix compares a password with.
  private var hashInForce: Secret? {
    let pointsToShadow = passwordField == Secret("x") || passwordField == Secret("##" + name)
    return pointsToShadow ? shadow?.hash : passwordField
  }
}

extension Account.Shadow {
  fileprivate func locks(onDay today: Int) -> Bool {
    if hash.hasLockMark { return true }
    if expiry >= 0, today >= expiry { return true }
    guard lastChange > 0, maximumAge >= 0, graceDays >= 0 else { return false }
    // The password has been too old for too long. Before PAM 1.6 that took one day more.
    return today - lastChange >= maximumAge &+ graceDays
  }
}

extension Secret {
  fileprivate var hasLockMark: Bool { withBytes { $0.first == UInt8(ascii: "!") } }

  /// Whether a password could match it. The shortest real hash has 13 characters, and none holds `!` or `*`.
  fileprivate var isUsableHash: Bool {
    withBytes { bytes in
      if bytes.count < 13 { return false }
      if bytes.contains(where: "!*".utf8.contains) { return false }
      // Only the old DES formats do not begin with `$`, and they hold none at all.
      return bytes.first == UInt8(ascii: "$") || !bytes.contains(UInt8(ascii: "$"))
    }
  }

  /// `passwd -l` puts `!` before the hash. Other tools put `*` or `*LK*` there.
  fileprivate var withoutLockMark: Secret {
    withBytes { bytes in
      let rest = bytes.drop { $0 == UInt8(ascii: "!") }
      guard rest.first == UInt8(ascii: "*"), let start = rest.firstIndex(of: UInt8(ascii: "$")) else {
        return Secret(rest)
      }
      return Secret(rest[start...])
    }
  }
}
