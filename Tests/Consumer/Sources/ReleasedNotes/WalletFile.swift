import CCrypto
import FingerKey
import Glibc

/// A salt, the data key sealed under the password, and the note sealed under the data key. It needs no fingerkey.
struct WalletFile {
  private static let (saltSize, nonceSize, tagSize): (Int, Int, Int) = (16, 12, 16)
  private static let noteStart: Int = saltSize + nonceSize + 32 + tagSize
  private static let limit: Int = 65536

  let path: String

  var exists: Bool { access(path, F_OK) == 0 }

  func create(_ note: Secret, key: DataKey, password: String) throws {
    let salt = random(Self.saltSize)
    let bytes = try salt + seal(key.secret, with: stretch(password, salt)) + seal(note, with: key.secret)
    guard bytes.count <= Self.limit else { throw Failure("The note is too long.") }
    let descriptor = Glibc.open(path, O_WRONLY | O_CREAT | O_EXCL, 0o600)
    defer { close(descriptor) }
    guard write(descriptor, bytes, bytes.count) == bytes.count, fsync(descriptor) == 0 else {
      throw Failure("\(path) cannot be written.")
    }
  }

  func key(password: String) throws -> DataKey {
    let bytes = try contents()
    let wrapping = try stretch(password, Array(bytes[..<Self.saltSize]))
    guard let key = open(bytes[Self.saltSize..<Self.noteStart], with: wrapping) else {
      throw Failure("Wrong password.")
    }
    return try DataKey(unwrapped: key)
  }

  func note(key: DataKey) throws -> Secret {
    guard let note = open(try contents()[Self.noteStart...], with: key.secret) else {
      throw Rejection.unknownCredential
    }
    return note
  }

  private func contents() throws -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: Self.limit)
    let descriptor = Glibc.open(path, O_RDONLY)
    defer { close(descriptor) }
    let count = read(descriptor, &bytes, bytes.count)
    guard count >= Self.noteStart + Self.nonceSize + Self.tagSize else { throw Failure("\(path) is not a wallet.") }
    return Array(bytes[..<count])
  }

  private func random(_ count: Int) -> [UInt8] { (0..<count).map { _ in .random(in: .min ... .max) } }

  private func stretch(_ password: String, _ salt: [UInt8]) throws -> Secret {
    try Secret(capacity: 32) { key in
      let status = PKCS5_PBKDF2_HMAC(
        password, CInt(password.utf8.count), salt, CInt(salt.count), 600_000, EVP_sha256(), 32, key.baseAddress)
      guard status == 1 else { throw Failure("OpenSSL failed.") }
      return 32
    }
  }

  private func seal(_ plain: Secret, with key: Secret) throws -> [UInt8] {
    let nonce = random(Self.nonceSize)
    var tag = [UInt8](repeating: 0, count: Self.tagSize)
    guard let sealed = gcm(seals: true, plain, key, nonce, &tag) else { throw Failure("OpenSSL failed.") }
    return nonce + sealed.withBytes(Array.init) + tag
  }

  private func open(_ box: ArraySlice<UInt8>, with key: Secret) -> Secret? {
    let nonce = Array(box.prefix(Self.nonceSize))
    var tag = Array(box.suffix(Self.tagSize))
    return gcm(seals: false, Secret(box.dropFirst(nonce.count).dropLast(tag.count)), key, nonce, &tag)
  }

  /// AES-256-GCM. Sealing writes the tag, and opening checks it.
  private func gcm(seals: Bool, _ input: Secret, _ key: Secret, _ nonce: [UInt8], _ tag: inout [UInt8]) -> Secret? {
    let context = EVP_CIPHER_CTX_new()
    defer { EVP_CIPHER_CTX_free(context) }
    var (length, isGood): (CInt, Bool) = (0, false)
    let output = Secret(capacity: input.count) { output in
      isGood =
        key.withBytes { EVP_CipherInit(context, EVP_aes_256_gcm(), $0.baseAddress, nonce, seals ? 1 : 0) } == 1
        && input.withBytes { EVP_CipherUpdate(context, output.baseAddress, &length, $0.baseAddress, CInt($0.count)) }
          == 1
        && (seals || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_TAG, CInt(tag.count), &tag) == 1)
        && EVP_CipherFinal_ex(context, output.baseAddress, &length) == 1
        && (!seals || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, CInt(tag.count), &tag) == 1)
      return output.count
    }
    return isGood ? output : nil
  }
}
