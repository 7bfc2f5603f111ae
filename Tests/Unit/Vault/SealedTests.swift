import FingerKeyCore
import FingerKeyPolicy
import FingerKeyVault
import Testing

struct SealedTests {
  private let key = Secret(repeatElement(7, count: 32))
  private let id = CredentialID(.token, "notes")
  private let alice = Owner(name: "alice", uid: 1000)

  private func record(
    machine: Digest = [1],
    enrollment: Digest = [2],
    account: String? = "ann"
  ) -> CredentialRecord {
    let binding = Binding(machine: machine, enrollment: enrollment, password: nil)
    var record = CredentialRecord(.bound(binding), created: 0)
    record.account = account
    return record
  }

  @Test func aSecretOpensOnlyForItsOwnerAppAccountAndBinding() throws {
    let parts = [Secret("token")]
    let original = record()
    let sealed = try Sealed(parts, key: key, for: id, original, of: alice)
    #expect(sealed.open(key: key, for: id, original, of: alice) == parts)

    let otherOwners = [
      Owner(name: "bob", uid: 1000),
      Owner(name: "alice", uid: 1001),
      Owner(name: "alice1", uid: 0),
    ]
    for other in otherOwners {
      #expect(sealed.open(key: key, for: id, original, of: other) == nil)
    }

    let otherIDs = [
      CredentialID(.key, "notes"),
      CredentialID(.token, "Notes"),
      CredentialID.signIn,
    ]
    for other in otherIDs {
      #expect(sealed.open(key: key, for: other, original, of: alice) == nil)
    }

    var allowingPassword = original
    allowingPassword.allowsPassword = true
    let otherRecords = [
      allowingPassword,
      record(machine: [9]),
      record(enrollment: [9]),
      record(account: "ben"),
      record(account: nil),
      CredentialRecord(.revoked(.expired), created: 0),
    ]
    for other in otherRecords {
      #expect(sealed.open(key: key, for: id, other, of: alice) == nil)
    }
  }
}
