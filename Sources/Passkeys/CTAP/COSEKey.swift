import FingerKeyCBOR

/// Converts between a P-256 point in uncompressed form and a COSE key (RFC 9053).
enum COSEKey {
  enum Algorithm: Int {
    case es256 = -7
    /// CTAP names this one for key agreement, although it derives its keys in another way.
    case ecdh = -25
  }

  private enum Label {
    static let type: CBOR = 1
    static let algorithm: CBOR = 3
    static let curve: CBOR = -1
    static let x: CBOR = -2
    static let y: CBOR = -3
  }

  private static let twoCoordinates: Int = 2
  private static let p256: Int = 1
  private static let coordinateSize: Int = 32
  private static let uncompressedMarker: UInt8 = 4

  static func encode(_ point: [UInt8], for algorithm: Algorithm) -> CBOR {
    .map([
      Label.type: .integer(twoCoordinates),
      Label.algorithm: .integer(algorithm.rawValue),
      Label.curve: .integer(p256),
      Label.x: .bytes(Array(point.dropFirst().prefix(coordinateSize))),
      Label.y: .bytes(Array(point.suffix(coordinateSize))),
    ])
  }

  static func point(in key: Parameters) throws(CTAPError) -> [UInt8] {
    guard try key.integer(Label.type) == twoCoordinates else { throw .invalidParameter }
    guard try key.integer(Label.curve) == p256 else { throw .invalidParameter }
    var point = [uncompressedMarker]
    for label in [Label.x, Label.y] {
      let coordinate = try required(key.bytes(label))
      guard coordinate.count == coordinateSize else { throw .invalidParameter }
      point += coordinate
    }
    return point
  }
}
