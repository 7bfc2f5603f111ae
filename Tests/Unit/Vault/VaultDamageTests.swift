import FingerKeyPolicy
import FingerKeyTestSupport
import Testing

@testable import FingerKeyVault

struct VaultDamageTests: VaultFixture {
  let folder: Folder

  init() throws {
    folder = try Folder()
  }

  @Test(arguments: ["state.db", "host.key"], [false, true])
  func aDamagedFileIsRefusedAndKept(name: String, isTruncated: Bool) throws {
    let state = try store(randomBox(), in: open(), for: alice)
    let original = try folder.read(name)
    var damaged = original
    if isTruncated {
      damaged.removeLast(original.count / 2)
    } else {
      damaged.insert(0, at: 0)
    }

    try folder.write(damaged, to: name)
    #expect(throws: VaultError.self) {
      try open().loadState(of: alice)
    }
    #expect(try folder.read(name) == damaged)

    try folder.write(original, to: name)
    #expect(try open().loadState(of: alice) == state)
  }

  @Test(arguments: [
    "users SET misses = -1",
    "users SET misses = 9223372036854775807",
    "users SET misses = 'few'",
    "users SET pause_boot = 'boot'",
    "credentials SET enrollment = NULL",
    "credentials SET revoked = 'why'",
    "credentials SET kind = 'other'",
    "credentials SET last_used = 9223372036854775807",
    "credentials SET last_used = -9223372036854775808",
  ])
  func anInvalidRowIsReportedAsDamage(change: String) throws {
    let vault = try open()
    let state = try store(randomBox(), in: vault, for: alice)
    #expect(try state == vault.loadState(of: alice))

    try vault.database.execute("UPDATE " + change)
    #expect(throws: VaultError.damaged) {
      try vault.loadState(of: alice)
    }
  }
}
