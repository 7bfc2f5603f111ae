/// The public half of a P-256 key, in the forms of RFC 5656.
package struct SSHPublicKey: Equatable, Sendable {
  package static let type: String = "ecdsa-sha2-nistp256"
  private static let curve: String = "nistp256"

  /// The point in uncompressed form.
  package let point: [UInt8]

  package init(point: [UInt8]) {
    self.point = point
  }

  /// The key as SSH sends it.
  package var blob: [UInt8] {
    var writer = SSHWriter()
    writer.write(text: Self.type)
    writer.write(text: Self.curve)
    writer.write(string: point)
    return writer.bytes
  }

  /// Finds the P-256 key in a plain key or in a certificate. It fails for any other type of key.
  package init?(blob: [UInt8]) {
    var reader = SSHReader(blob)
    do {
      let type = try reader.readText()
      let isCertificate = type == Self.type + SSHCertificate.typeSuffix
      guard isCertificate || type == Self.type else { return nil }
      if isCertificate {
        // The nonce.
        _ = try reader.readString()
      }
      guard try reader.readText() == Self.curve else { return nil }
      point = try reader.readString()
      guard isCertificate || reader.isAtEnd else { return nil }
    } catch {
      return nil
    }
  }

  /// Encodes a signature, from the bytes of r and then s, which have the same length.
  package static func signatureBlob(from numbers: [UInt8]) -> [UInt8] {
    let numberSize = numbers.count / 2
    var pair = SSHWriter()
    pair.write(mpint: numbers.prefix(numberSize))
    pair.write(mpint: numbers.suffix(numberSize))

    var writer = SSHWriter()
    writer.write(text: type)
    writer.write(string: pair.bytes)
    return writer.bytes
  }
}
