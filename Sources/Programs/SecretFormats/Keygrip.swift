import FingerKeyCore

/// The name by which gpg-agent knows a private key.
package struct Keygrip: Equatable, Sendable {
  /// gpg-agent marks an ordinary key with this. `s/` is a key that it uses for SSH, and `u/` is any other passphrase.
  private static let ordinaryKeyPrefix: String = "n/"
  private static let digitCount: Int = 40

  package let digits: String
  /// The app id of the token that holds the key's passphrase.
  package let app: AppID

  /// Reads the argument of `SETKEYINFO` or `CLEARPASSPHRASE`. It fails for anything but an ordinary key.
  package init?(keyInfo: String) {
    guard keyInfo.hasPrefix(Self.ordinaryKeyPrefix) else { return nil }
    let typedDigits = keyInfo.dropFirst(Self.ordinaryKeyPrefix.count)
    guard typedDigits.utf8.count == Self.digitCount else { return nil }
    guard typedDigits.utf8.allSatisfy({ ASCII.hexValue(of: $0) != nil }) else { return nil }
    digits = typedDigits.uppercased()
    guard let app = try? AppID(validating: "gpg:" + digits) else { return nil }
    self.app = app
  }
}
