import FingerKeyCore
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeyTestSupport
import Testing

@testable import FingerKeyVault

struct PasskeyStorageTests: VaultFixture {
  let folder: Folder
  private let key = Secret([UInt8](repeating: 7, count: 32))

  init() throws {
    folder = try Folder()
  }

  private func passkey(_ id: UInt8, site: String = "example.org", user: UInt8 = 1) throws -> StoredPasskey {
    var details = PasskeyPayload(id: [id], site: site)
    details.userHandle = [user]
    details.account = "'); DROP TABLE passkeys; --"
    details.isDiscoverable = true
    details.point = [4, id]
    let secrets = StoredPasskey.Secrets(privateKey: Secret("private"), hmacKey: Secret("hmac"))
    return try StoredPasskey(details, secrets: secrets, key: key, wrappedKey: nil, of: alice, on: [1])
  }

  private func change(
    _ changes: [Vault.PasskeyChange] = [],
    in vault: Vault,
    of owner: Owner,
    _ edit: (inout UserState) -> Void = { _ in }
  ) throws {
    let old = try vault.loadState(of: owner)
    var new = old
    if !changes.isEmpty {
      new.records[.passkeys] = boundRecord
    }
    edit(&new)
    try vault.save(new, over: old, of: owner, with: changes.map(Vault.Attachment.passkey), durable: true)
  }

  private func isOnDisk(_ passkey: StoredPasskey) throws -> Bool {
    try folder.contentsOfFiles().values.contains { $0.firstRange(of: passkey.sealed.box) != nil }
  }

  @Test func theSecretsOpenOnlyForTheirOwnerMachineSiteAndAccount() throws {
    let stored = try passkey(1)
    #expect(stored.open(key: key, of: alice, on: [1])?.hmacKey == Secret("hmac"))
    #expect(stored.open(key: key, of: bob, on: [1]) == nil)
    #expect(stored.open(key: key, of: alice, on: [2]) == nil)
    for other in [try passkey(2), try passkey(1, site: "example.com"), try passkey(1, user: 2)] {
      let moved = StoredPasskey(details: other.details, sealed: stored.sealed)
      #expect(moved.open(key: key, of: alice, on: [1]) == nil)
    }
  }

  @Test func aNewerPasskeyHidesTheOlderOneOfItsAccountUntilItIsDeleted() throws {
    let vault = try open()
    let added = [try passkey(1), try passkey(2, user: 2), try passkey(3), try passkey(4, site: "a.org")]
    try change(added.map(Vault.PasskeyChange.add), in: vault, of: alice)
    let all = try vault.passkeys(of: alice, site: nil).map(\.details)
    #expect(all.map(\.id) == [[4], [3], [2], [1]])
    #expect(all.map(\.isReplaced) == [false, false, false, true])
    #expect(try vault.passkeys(of: bob, site: nil) == [])

    try change([.delete(id: [3])], in: vault, of: alice)
    #expect(try vault.passkeys(of: alice, site: "example.org") == [added[1], added[0]])
  }

  @Test func deletingAndRevokingLeaveNoSecretOnTheDisk() throws {
    let vault = try open()
    let first = try passkey(1)
    let second = try passkey(2)
    try change([.add(first), .add(second)], in: vault, of: alice)
    #expect(try isOnDisk(first))

    try change([.delete(id: [1])], in: vault, of: alice)
    #expect(try !isOnDisk(first))
    #expect(try isOnDisk(second))
    try change(in: vault, of: alice) { $0.revoke(.passkeys, because: .revoked) }
    #expect(try !isOnDisk(second))
  }

  @Test func anotherUIDGetsNoPasskeyAndErasesNoneUnlessRevoked() throws {
    let vault = try open()
    let stored = try passkey(1)
    try change([.add(stored)], in: vault, of: alice)
    let successor = Owner(name: "alice", uid: 2000)
    try change([.add(try passkey(2))], in: vault, of: successor)
    #expect(try vault.passkeys(of: successor, site: nil).map(\.details.id) == [[2]])
    try change(in: vault, of: successor) { $0.records[.passkeys] = nil }

    _ = try vault.loadState(of: alice)
    #expect(try vault.passkeys(of: alice, site: nil) == [stored])
    try change(in: vault, of: successor) { $0.formerUIDCredentials = [:] }
    #expect(try !isOnDisk(stored))
  }
}
