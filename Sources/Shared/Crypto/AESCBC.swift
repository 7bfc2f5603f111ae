internal import CFingerKeyCrypto
import FingerKeyCore

/// AES-256 in CBC mode without padding, which CTAP prescribes. It does not authenticate.
package enum AESCBC {
  package enum Direction: CInt, Sendable {
    case decrypt = 0
    case encrypt = 1
  }

  package static let keySize: Int = 32
  package static let blockSize: Int = 16

  /// Returns nil unless the input is whole blocks, and the key and the IV have their sizes.
  package static func apply(_ direction: Direction, to input: Secret, key: Secret, iv: [UInt8]) -> Secret? {
    guard key.count == keySize, iv.count == blockSize else { return nil }
    guard !input.isEmpty, input.count.isMultiple(of: blockSize) else { return nil }
    guard let context = EVP_CIPHER_CTX_new() else { return nil }
    defer { EVP_CIPHER_CTX_free(context) }

    let keyStatus = key.withBytes {
      EVP_CipherInit_ex(context, EVP_aes_256_cbc(), nil, $0.bytes, iv, direction.rawValue)
    }
    guard keyStatus == 1 else { return nil }
    guard EVP_CIPHER_CTX_set_padding(context, 0) == 1 else { return nil }

    // SAFETY: without padding, whole blocks give exactly as many bytes, and nothing is left for a final call.
    let output = Secret(capacity: input.count) { buffer in
      var written: CInt = 0
      let status = input.withBytes { EVP_CipherUpdate(context, buffer.bytes, &written, $0.bytes, CInt($0.count)) }
      return status == 1 ? Int(written) : 0
    }
    return output.count == input.count ? output : nil
  }
}
