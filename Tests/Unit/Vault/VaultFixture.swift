import FingerKeyCore
import FingerKeyPolicy
import FingerKeyTestSupport

@testable import FingerKeyVault

/// A temporary state directory, with the values and steps that the vault's tests share.
protocol VaultFixture {
  var folder: Folder { get }
}

extension VaultFixture {
  var alice: Owner { Owner(name: "alice", uid: 1000) }
  var bob: Owner { Owner(name: "bob", uid: 1001) }

  /// The app's name would do harm if it ever became part of a statement.
  var notes: CredentialID {
    CredentialID(.token, "org.example.Notes'); DROP TABLE users; --")
  }

  var boundRecord: CredentialRecord {
    let binding = Binding(machine: [1], enrollment: [2], password: nil)
    return CredentialRecord(.bound(binding), created: 5)
  }

  func open(machineID: String = "one") throws -> Vault {
    try Vault(directory: folder.path, machineID: machineID)
  }

  func randomBox(size: Int = 100) throws -> Sealed {
    Sealed(box: try Crypto.random(size).unprotectedBytes)
  }

  /// Stores `box` as the secret of `notes`, and returns the owner's new state.
  @discardableResult
  func store(_ box: Sealed, in vault: Vault, for owner: Owner) throws -> UserState {
    let old = try vault.loadState(of: owner)
    var new = old
    new.records[notes] = boundRecord
    try vault.save(
      new,
      over: old,
      of: owner,
      with: [.secret(box, of: notes)],
      durable: true)
    return new
  }

  /// Takes away what the later formats have added.
  func goBackToFormatOne(machineID: String = "one") throws {
    try open(machineID: machineID).database.execute(
      """
      DROP TABLE passkeys;
      ALTER TABLE users DROP COLUMN passkeys_enabled;
      DROP TABLE credential_details;
      ALTER TABLE credentials DROP COLUMN lasting;
      ALTER TABLE credentials DROP COLUMN suspended;
      PRAGMA user_version = 1
      """)
  }

  /// Runs a statement without opening the vault, and returns the values of its first row.
  func run(_ statement: String) throws -> ArraySlice<DatabaseValue> {
    let database = try Database(path: folder["state.db"])
    let rows = try database.run(statement)
    return rows.first?.columns ?? []
  }
}

extension Folder {
  /// The bytes of each file, by its name.
  func contentsOfFiles() throws -> [String: [UInt8]] {
    var contents: [String: [UInt8]] = [:]
    for name in try names() {
      contents[name] = try read(name)
    }
    return contents
  }

  func makeCopy() throws -> Folder {
    let copy = try Folder()
    for name in try names() {
      try copy.write(read(name), to: name)
    }
    return copy
  }
}
