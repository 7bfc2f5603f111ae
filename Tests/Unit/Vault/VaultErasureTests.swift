import FingerKeyCore
import FingerKeyPolicy
import FingerKeyTestSupport
import FingerKeyVault
import Testing

struct VaultErasureTests: VaultFixture {
  enum Erasure: CaseIterable {
    case revoking
    case deleting
    case replacing
    case anotherUID
  }

  let folder: Folder

  init() throws {
    folder = try Folder()
  }

  /// A large value is split over several pages, so this searches for samples from its whole length.
  private func filesWithTraces(of sealed: Sealed) throws -> [String] {
    let sampleSize = 16
    let lastStart = sealed.box.count - sampleSize
    var files: [String] = []
    for start in stride(from: 0, to: lastStart, by: 1000) {
      let sample = sealed.box[start...].prefix(sampleSize)
      files += try folder.files(holding: sample)
    }
    return files
  }

  private func eraseSecretOfAlice(by erasure: Erasure, in vault: Vault) throws {
    let old = try vault.loadState(of: alice)
    var new = old
    switch erasure {
    case .revoking:
      new.revoke(notes, because: .revoked)
      try vault.save(new, over: old, of: alice, durable: false)
    case .deleting:
      new.records[notes] = nil
      try vault.save(new, over: old, of: alice, durable: false)
    case .replacing:
      try store(randomBox(), in: vault, for: alice)
    case .anotherUID:
      let successor = Owner(name: "alice", uid: 2000)
      let withSetAside = try vault.loadState(of: successor)
      try vault.save(UserState(), over: withSetAside, of: successor, durable: false)
    }
  }

  @Test(arguments: Erasure.allCases, [100, 80000])
  func erasedBytesAreInNeitherTheDatabaseNorItsJournal(erasure: Erasure, size: Int) throws {
    let box = try randomBox(size: size)
    try store(box, in: open(), for: alice)
    let vault = try open()
    // This puts a second copy of the page in the journal.
    let boxOfBob = try randomBox()
    try store(boxOfBob, in: vault, for: bob)
    #expect(try filesWithTraces(of: box).contains("state.db"))

    try eraseSecretOfAlice(by: erasure, in: vault)
    #expect(try filesWithTraces(of: box) == [])
    #expect(try vault.secret(of: notes, bob) == boxOfBob)
  }
}
