import FingerKeyCore

// What the password field of a passwd or shadow entry means. See crypt(5) and shadow(5).

extension Secret {
  private static let lockMark: UInt8 = UInt8(ascii: "!")
  private static let placeholderMark: UInt8 = UInt8(ascii: "*")
  /// A modern hash starts with this byte, and has it between its parts.
  private static let hashSeparator: UInt8 = UInt8(ascii: "$")
  /// The length of a DES hash, which is the shortest kind.
  private static let shortestHashLength: Int = 13

  var hasLockMark: Bool {
    withBytes { $0.first == Self.lockMark }
  }

  /// Whether some password could match this field.
  var isUsableHash: Bool {
    withBytes { bytes in
      if bytes.count < Self.shortestHashLength { return false }

      // No real hash contains either of these.
      if bytes.contains(Self.lockMark) { return false }
      if bytes.contains(Self.placeholderMark) { return false }

      // Only the old DES formats do not begin with `$`, and they contain none at all.
      if bytes.first == Self.hashSeparator { return true }
      return !bytes.contains(Self.hashSeparator)
    }
  }

  /// The field as it was before the account was locked.
  ///
  /// `passwd -l` puts `!` before the hash. Other tools put `*` or `*LK*` there.
  var withoutLockMark: Secret {
    withBytes { bytes in
      let rest = bytes.drop { $0 == Self.lockMark }
      guard rest.first == Self.placeholderMark else { return Secret(rest) }
      guard let hashStart = rest.firstIndex(of: Self.hashSeparator) else { return Secret(rest) }
      return Secret(rest[hashStart...])
    }
  }
}
