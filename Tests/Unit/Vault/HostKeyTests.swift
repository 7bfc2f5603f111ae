import FingerKeyCore
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyTestSupport
import FingerKeyVault
import Glibc
import Testing

struct HostKeyTests: VaultFixture {
  let folder: Folder

  init() throws {
    folder = try Folder()
  }

  @Test func keysDependOnTheHostKeyAndTheMachine() throws {
    let first = try open().hostKey
    let again = try open().hostKey
    let onAnotherMachine = try open(machineID: "two").hostKey
    let mode = try File(folder["host.key"]).status().st_mode
    #expect(mode & 0o777 == 0o600)

    try folder.remove("host.key")
    let replacement = try open().hostKey

    #expect(first.machine == again.machine)
    #expect(first.sealingKey == again.sealingKey)
    for other in [onAnotherMachine, replacement] {
      #expect(first.machine != other.machine)
      #expect(first.sealingKey != other.sealingKey)
    }
    #expect(Secret(first.machine) != first.sealingKey)
  }

  @Test func aDigestIsForOnePurposeAndOwner() throws {
    let key = try open().hostKey
    let owners = [
      alice,
      alice,
      Owner(name: "alice", uid: 1),
      Owner(name: "bob", uid: 1000),
    ]
    var digests: Set<Digest> = []
    for purpose in ["print", "password"] {
      for owner in owners {
        let digest = try key.digest(purpose, of: [Secret("same")], for: owner)
        digests.insert(digest)
      }
    }
    #expect(digests.count == 6)
  }
}
