import FingerKeyCore
import FingerKeySettings

/// A user, as the account database described them when it was read.
package struct Account: Sendable {
  /// In the passwd entry, this says that the hash is in the shadow file.
  private static let shadowMarker: String = "x"
  /// pam_unix gives the same meaning to this prefix followed by the user's name.
  private static let namedShadowMarkerPrefix: String = "##"

  /// The canonical name, which is safe to use as a path component.
  package let name: String
  package let uid: UInt32
  package let home: String
  /// The entry in the shadow file. A network account has none.
  package var shadow: Shadow?
  /// The second field of the passwd entry. pam_unix uses it as the hash, unless it points to the
  /// shadow file.
  package var passwordField: Secret = Secret(Account.shadowMarker)
  /// Whether `/etc/passwd` lists the account. A directory server's accounts normally have a
  /// placeholder instead of a hash, so a placeholder is a lock only in a local account.
  package var isLocal: Bool

  package init(
    name: String,
    uid: UInt32,
    home: String,
    shadow: Shadow?
  ) {
    self.name = name
    self.uid = uid
    self.home = home
    self.shadow = shadow
    isLocal = shadow != nil
  }

  /// The hash that sign-in is bound to.
  ///
  /// Locking and unlocking the account do not change it, because neither sets a new password.
  package var passwordHash: Secret? {
    guard let shadow else { return nil }
    // An empty field or a real hash in the passwd entry overrides the shadow entry.
    if passwordField.isEmpty || passwordField.isUsableHash {
      return passwordField.withoutLockMark
    }
    return shadow.hash.withoutLockMark
  }

  /// Whether the account has a real hash, and not an empty field or a placeholder such as `*`.
  package var hasLocalPassword: Bool {
    passwordHash?.isUsableHash ?? false
  }

  package var hasEmptyPassword: Bool {
    effectiveHash?.isEmpty ?? false
  }

  /// Whether an administrator requires a new password at the next login, as `passwd -e` does.
  package var resetIsForced: Bool {
    shadow?.forcesReset ?? false
  }

  /// Whether pam_unix would refuse every password, because it finds no hash that one could match.
  var lacksUsableHash: Bool {
    guard let effectiveHash else { return true }
    if effectiveHash.isEmpty { return false }
    return !effectiveHash.isUsableHash
  }

  /// Whether pam_unix would refuse the account, whatever the password is.
  ///
  /// - Parameters:
  ///   - date: The current date, in seconds since 1970.
  ///   - allowsNetworkAccounts: The value of the setting `network-accounts`.
  /// - Returns: True if the account is locked or has expired.
  package func isLocked(
    on date: Int,
    allowsNetworkAccounts: Bool = false
  ) -> Bool {
    // The passwd entry can lock the account, whatever the shadow entry says.
    if passwordField.hasLockMark { return true }

    if let shadow {
      let today = date / TimeSpan.day
      if shadow.locksAccount(onDay: today) { return true }
    }

    guard lacksUsableHash else { return false }

    // An account on a directory server normally has no hash here.
    guard isLocal else { return false }

    // A hash that is still there, but is marked or overridden, is a lock.
    if hasLocalPassword { return true }

    // A single `*` or a missing shadow entry is a lock too, unless a local account may have its
    // password on a server, as with Kerberos.
    return !allowsNetworkAccounts
  }

  /// What pam_unix compares a password with.
  private var effectiveHash: Secret? {
    if pointsToShadowFile { return shadow?.hash }
    return passwordField
  }

  private var pointsToShadowFile: Bool {
    if passwordField == Secret(Self.shadowMarker) { return true }
    return passwordField == Secret(Self.namedShadowMarkerPrefix + name)
  }
}
