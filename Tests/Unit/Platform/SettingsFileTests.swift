import FingerKeyPlatform
import FingerKeyTestSupport
import Glibc
import Testing

/// How the settings file is found and read.
struct SettingsFileTests {
  private let folder: Folder

  init() throws {
    folder = try Folder()
  }

  private func load(_ name: String) throws(SettingsError) -> Settings {
    try Settings.load(from: folder[name])
  }

  @Test func withNoFileTheDefaultsAreThoseOfTheManual() throws {
    let settings = try load("fingerkey.conf")
    let policy = settings.policy
    #expect(policy.attempts == 3)
    #expect(policy.lockoutAfter == 9)
    #expect(policy.pause == 30)
    #expect(policy.idleLimit == 7 * 86400)
    #expect(policy.tokenLifetime == 30 * 86400)
    #expect(policy.isEnabled)
    #expect(!policy.allowsNetworkAccounts)
    #expect(settings.timeout == 30)
    #expect(!settings.requiresTPM)
    #expect(!settings.listsKeys)
    #expect(settings.firstLogin == .auto)
    #expect(settings.tpm == .auto)
    #expect(settings.tpmPCRs == [7])
  }

  @Test func theFileMayHave64KiB() throws {
    let start = Array("attempts = 1\n#".utf8)
    let space = UInt8(ascii: " ")
    let full = start + repeatElement(space, count: 65536 - start.count)

    try folder.write(full, to: "full")
    #expect(try load("full").policy.attempts == 1)

    try folder.write(full + [space], to: "over")
    #expect(throws: SettingsError.self) {
      try load("over")
    }
  }

  @Test func aFileThatCannotBeReadIsNotTreatedAsMissing() throws {
    try folder.write("attempts = 1".utf8, to: "real")
    try #require(symlink("real", folder["link"]) == 0)
    try #require(mkfifo(folder["pipe"], 0o600) == 0)
    #expect(try load("link").policy.attempts == 1)

    try folder.remove("real")
    for name in ["link", "pipe", "."] {
      #expect(throws: SettingsError.self) {
        try load(name)
      }
    }
  }
}
