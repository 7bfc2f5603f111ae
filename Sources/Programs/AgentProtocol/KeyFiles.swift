import FingerKeySSH

/// Reads the lines in which OpenSSH writes public keys.
package enum KeyFiles {
  private static let base64Digits: [UInt8] = Array(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
  private static let bitsPerDigit: Int = 6

  /// The certificate in the text of a `-cert.pub` file, if it certifies `key`.
  package static func certificate(in text: String, for key: SSHPublicKey) -> [UInt8]? {
    // A line has the type, the key and a comment.
    let blobs = records(in: text).compactMap { blob(inField: 1, of: $0) }
    return blobs.first { $0 != key.blob && SSHPublicKey(blob: $0) == key }
  }

  /// Whether lines of a `known_hosts` file have this key, and do not revoke it.
  package static func knownHosts(_ text: String, confirm hostKey: [UInt8]) -> Bool {
    // A line has the host, the type and the key. It may begin with a marker.
    let lines = records(in: text)
    let revoked = lines.filter { $0.first == "@revoked" }
    if revoked.contains(where: { blob(inField: 3, of: $0) == hostKey }) { return false }
    return lines.contains { blob(inField: 2, of: $0) == hostKey }
  }

  /// The fields of each line that is not a comment.
  private static func records(in text: String) -> [[Substring]] {
    let lines = text.split(whereSeparator: \.isNewline).filter { !$0.hasPrefix("#") }
    return lines.map { $0.split(whereSeparator: \.isWhitespace) }
  }

  /// Decodes a field from base64.
  private static func blob(inField index: Int, of fields: [Substring]) -> [UInt8]? {
    guard let field = fields.dropFirst(index).first else { return nil }
    var bytes: [UInt8] = []
    var bits = 0
    var bitCount = 0
    for digit in field.utf8 where digit != UInt8(ascii: "=") {
      guard let value = base64Digits.firstIndex(of: digit) else { return nil }
      bits = bits &<< bitsPerDigit | value
      bitCount += bitsPerDigit
      if bitCount >= UInt8.bitWidth {
        bitCount -= UInt8.bitWidth
        bytes.append(UInt8(truncatingIfNeeded: bits >> bitCount))
      }
    }
    return bytes
  }
}
