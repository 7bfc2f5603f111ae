import FingerKeyCBOR

/// Requests as clients send them.
package enum CTAPSamples {
  package static let hash: [UInt8] = [UInt8](repeating: 7, count: 32)
  package static let es256: CBOR = .map(["type": "public-key", "alg": -7])

  package static func request(_ command: UInt8, _ parameters: [CBOR: CBOR]) -> [UInt8] {
    [command] + CBOR.map(parameters).encoded
  }

  package static func descriptor(_ id: [UInt8]) -> CBOR {
    .map(["type": "public-key", "id": .bytes(id)])
  }

  package static func key(_ point: [UInt8]) -> CBOR {
    .map([1: 2, 3: -25, -1: 1, -2: .bytes(Array(point[1...32])), -3: .bytes(Array(point[33...64]))])
  }

  /// `more` replaces or adds parameters.
  package static func make(site: String = "example.org", _ more: [CBOR: CBOR] = [:]) -> [UInt8] {
    let parameters: [CBOR: CBOR] = [
      1: .bytes(hash),
      2: .map(["id": .text(site)]),
      3: .map(["id": .bytes([1]), "name": "ann"]),
      4: .array([es256]),
    ]
    return request(0x01, parameters.merging(more) { $1 })
  }

  package static func get(site: String = "example.org", _ more: [CBOR: CBOR] = [:]) -> [UInt8] {
    let parameters: [CBOR: CBOR] = [1: .text(site), 2: .bytes(hash)]
    return request(0x02, parameters.merging(more) { $1 })
  }

  package static func token(permissions: Int, site: String?, clientPoint: [UInt8]) -> [UInt8] {
    var parameters: [CBOR: CBOR] = [1: 2, 2: 6, 3: key(clientPoint), 9: .integer(permissions)]
    parameters[10] = site.map(CBOR.text)
    return request(0x06, parameters)
  }
}
