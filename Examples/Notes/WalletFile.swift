import FingerKey
import Glibc

/// The wallet on disk. The password alone can open it, without the fingerkey service.
///
/// The file contains a salt, the data key sealed with the password, and the note sealed with the data key.
struct WalletFile {
  private static let saltSize: Int = 16
  private static let sealedKeySize: Int = WalletCrypto.keySize + WalletCrypto.overhead
  private static let noteOffset: Int = saltSize + sealedKeySize
  private static let minimumSize: Int = noteOffset + WalletCrypto.overhead
  private static let maximumSize: Int = 65536

  let path: String

  var exists: Bool {
    access(path, F_OK) == 0
  }

  func create(note: Secret, key: DataKey, password: String) throws {
    let salt = WalletCrypto.randomBytes(count: Self.saltSize)
    let passwordKey = try WalletCrypto.deriveKey(password: password, salt: salt)
    let sealedKey = try WalletCrypto.seal(key.secret, with: passwordKey)
    let sealedNote = try WalletCrypto.seal(note, with: key.secret)
    let bytes = salt + sealedKey + sealedNote
    guard bytes.count <= Self.maximumSize else {
      throw NotesError("The note is too long.")
    }
    try writeNewFile(bytes)
  }

  func key(password: String) throws -> DataKey {
    let bytes = try readFile()
    let salt = Array(bytes[..<Self.saltSize])
    let sealedKey = bytes[Self.saltSize..<Self.noteOffset]
    let passwordKey = try WalletCrypto.deriveKey(password: password, salt: salt)
    guard let key = try? WalletCrypto.open(sealedKey, with: passwordKey) else {
      throw NotesError("Wrong password.")
    }
    return try DataKey(unwrapped: key)
  }

  /// Throws a `Rejection` if the key does not open the note, so that the flow erases its outdated copy.
  func note(key: DataKey) throws -> Secret {
    let bytes = try readFile()
    let sealedNote = bytes[Self.noteOffset...]
    guard let note = try? WalletCrypto.open(sealedNote, with: key.secret) else {
      throw Rejection.unknownCredential
    }
    return note
  }

  private func writeNewFile(_ bytes: [UInt8]) throws {
    let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR)
    defer { close(descriptor) }
    let failure = NotesError("\(path) cannot be written.")
    guard write(descriptor, bytes, bytes.count) == bytes.count else {
      throw failure
    }
    guard fsync(descriptor) == 0 else {
      throw failure
    }
  }

  private func readFile() throws -> [UInt8] {
    var buffer = [UInt8](repeating: 0, count: Self.maximumSize)
    let descriptor = open(path, O_RDONLY)
    defer { close(descriptor) }
    let count = read(descriptor, &buffer, buffer.count)
    guard count >= Self.minimumSize else {
      throw NotesError("\(path) is not a wallet.")
    }
    return Array(buffer[..<count])
  }
}
