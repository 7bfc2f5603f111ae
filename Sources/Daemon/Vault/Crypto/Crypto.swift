internal import CFingerKeyCrypto
import FingerKeyCore

/// The little of libcrypto that sealing and digests need.
package enum Crypto {
  private static let nonceSize: Int = 12
  private static let tagSize: Int = 16
  package static let keySize: Int = 32

  package static func random(_ count: Int) throws(VaultError) -> Secret {
    try Secret(capacity: count) { buffer throws(VaultError) in
      guard RAND_priv_bytes(buffer.bytes, CInt(count)) == 1 else { throw .crypto }
      return count
    }
  }

  /// Puts each part's length before it, so that no two lists give the same bytes.
  package static func frame(_ parts: [Secret]) -> Secret {
    Secret(capacity: parts.reduce(0) { $0 + 4 + $1.count }) { buffer in
      var offset = 0
      for part in parts {
        buffer.storeBytes(of: UInt32(clamping: part.count).bigEndian, toByteOffset: offset, as: UInt32.self)
        part.withBytes { buffer[(offset + 4)..<(offset + 4 + part.count)].copyBytes(from: $0) }
        offset += 4 + part.count
      }
      return offset
    }
  }

  /// The reverse of `frame`. Nil if the bytes are not a list of parts.
  package static func parts(of framed: Secret) -> [Secret]? {
    framed.withBytes { bytes in
      var (rest, parts): (Slice<UnsafeRawBufferPointer>, [Secret]) = (bytes[...], [])
      while !rest.isEmpty {
        let length = rest.prefix(4).reduce(0) { $0 << 8 | Int($1) }
        guard rest.count - 4 >= length else { return nil }
        parts.append(Secret(rest.dropFirst(4).prefix(length)))
        rest = rest.dropFirst(4 + length)
      }
      return parts
    }
  }

  static func sha256(_ text: String) -> [UInt8] {
    var digest = [UInt8](repeating: 0, count: 32)
    return EVP_Digest(text, text.utf8.count, &digest, nil, EVP_sha256(), nil) == 1 ? digest : []
  }

  /// HMAC-SHA-256.
  package static func mac(_ message: Secret, key: Secret) throws(VaultError) -> Secret {
    try Secret(capacity: keySize) { output throws(VaultError) in
      let done = key.withBytes { key in
        message.withBytes {
          HMAC(EVP_sha256(), key.baseAddress, CInt(key.count), $0.bytes, $0.count, output.bytes, nil)
        }
      }
      guard done != nil else { throw .crypto }
      return keySize
    }
  }

  /// AES-256-GCM under a random nonce. The box is the nonce, the ciphertext and the tag.
  package static func seal(_ plain: Secret, key: Secret, bound: Secret) throws(VaultError) -> [UInt8] {
    let nonce = try random(nonceSize).withBytes { Array($0) }
    var tag = [UInt8](repeating: 0, count: tagSize)
    guard let sealed = gcm(plain, key: key, nonce: nonce, bound: bound, tag: &tag, sealing: true) else { throw .crypto }
    return nonce + sealed.withBytes { Array($0) } + tag
  }

  /// Nil unless the box was sealed under this key with these bound bytes, and has not changed since.
  package static func open(_ box: [UInt8], key: Secret, bound: Secret) -> Secret? {
    guard box.count >= nonceSize + tagSize else { return nil }
    var tag = Array(box.suffix(tagSize))
    let sealed = Secret(box.dropFirst(nonceSize).dropLast(tagSize))
    return gcm(sealed, key: key, nonce: Array(box.prefix(nonceSize)), bound: bound, tag: &tag, sealing: false)
  }

  private static func gcm(
    _ input: Secret, key: Secret, nonce: [UInt8], bound: Secret, tag: inout [UInt8], sealing: Bool
  ) -> Secret? {
    guard key.count == keySize, let context = EVP_CIPHER_CTX_new() else { return nil }
    defer { EVP_CIPHER_CTX_free(context) }
    var (length, succeeded): (CInt, Bool) = (0, false)
    let output = Secret(capacity: input.count) { output in
      succeeded =
        key.withBytes { EVP_CipherInit_ex(context, EVP_aes_256_gcm(), nil, $0.bytes, nonce, sealing ? 1 : 0) } == 1
        && bound.withBytes { EVP_CipherUpdate(context, nil, &length, $0.bytes, CInt($0.count)) } == 1
        && input.withBytes { EVP_CipherUpdate(context, output.bytes, &length, $0.bytes, CInt($0.count)) } == 1
        && (sealing || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_TAG, CInt(tagSize), &tag) == 1)
        && EVP_CipherFinal_ex(context, output.bytes, &length) == 1
        && (!sealing || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, CInt(tagSize), &tag) == 1)
      return output.count
    }
    return succeeded ? output : nil
  }
}

extension UnsafeRawBufferPointer {
  var bytes: UnsafePointer<UInt8>? { baseAddress?.assumingMemoryBound(to: UInt8.self) }
}

extension UnsafeMutableRawBufferPointer {
  var bytes: UnsafeMutablePointer<UInt8>? { baseAddress?.assumingMemoryBound(to: UInt8.self) }
}
