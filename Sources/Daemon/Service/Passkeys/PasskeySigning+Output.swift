import FingerKeyCore
import FingerKeyCrypto
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeyWebAuthn

extension PasskeySigning.HMACInput {
  /// The HMAC of each salt under the passkey's own key, encrypted for the client.
  ///
  /// CTAP has a second key for a user who was not verified. Here the user always is.
  func encryptedOutput(hmacKey: Secret) throws(Refusal) -> [UInt8] {
    var outputs: [Secret] = []
    for start in stride(from: 0, to: salts.count, by: Hashes.size) {
      guard let output = Hashes.hmac(salts.part(start..<start + Hashes.size), key: hmacKey) else { throw .cryptoFailed }
      outputs.append(output)
    }
    guard let encrypted = PINProtocol(rawValue: pinProtocol)?.encrypt(Secret(joining: outputs), key: outputKey) else {
      throw Refusal(.invalid, PasskeyMessage.invalidArgument(name: MethodOption.outputKey.rawValue))
    }
    return encrypted
  }
}
