import FingerKeyCBOR
import FingerKeyCTAP
import FingerKeyCTAPSamples
import FingerKeyDBus
import FingerKeyProtocol

/// What any of the user's programs can send to the passkey device, once its packets are put together.
enum FuzzedCTAPRequest: FuzzedParser {
  static var binarySeeds: [[UInt8]] {
    let point = [UInt8](repeating: 4, count: 65)
    let list = CBOR.array([CTAPSamples.descriptor([1]), CTAPSamples.descriptor([2])])
    let salts = CBOR.map([1: CTAPSamples.key(point), 2: .bytes(CTAPSamples.hash), 3: .bytes([1]), 4: 2])
    let renaming = CBOR.map([2: CTAPSamples.descriptor([1]), 3: .map(["id": .bytes([1]), "name": "bo"])])
    return [
      CTAPSamples.make([5: list, 6: .map(["credProtect": 2, "hmac-secret": .bool(true)]), 8: .bytes([1]), 9: 2]),
      CTAPSamples.get([3: list, 4: .map(["hmac-secret": salts]), 5: .map(["up": .bool(true)])]),
      CTAPSamples.token(permissions: 3, site: "example.org", clientPoint: point),
      CTAPSamples.request(0x0A, [1: 7, 2: renaming, 3: 1, 4: .bytes([1])]),
    ]
  }

  static func invariantHolds(for input: [UInt8]) -> Bool {
    if let value = CBOR(decoding: input.dropFirst()) {
      guard CBOR(decoding: value.encoded[...]) == value else { return false }
    }
    switch try? CTAPRequest(input) {
    case .makeCredential(let request):
      let creation = request.creation
      guard hasNoControlCharacter(creation.site + creation.account + creation.displayName) else { return false }
      return received(creation.values, creation.options, by: .createPasskey, as: PasskeyCreation.init) == creation
    case .getAssertion(let request):
      let signing = request.signing
      return received(signing.values, signing.options, by: .signWithPasskeys, as: PasskeySigning.init) == signing
    default:
      return true
    }
  }

  /// The service must understand whatever the device passes on, and in the same way.
  private static func received<Value>(
    _ values: [BusValue],
    _ options: BusDictionary,
    by method: MethodName,
    as read: (CallArguments) throws -> Value
  ) -> Value? {
    try? read(CallArguments(values + [.dictionary(options)], of: method))
  }
}
