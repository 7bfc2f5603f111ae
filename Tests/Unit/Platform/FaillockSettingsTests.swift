import Testing

@testable import FingerKeyPlatform

struct FaillockSettingsTests {
  private let files = [
    "/etc/security/faillock.conf": "# dir = /comment\ndir = /first\n  dir=/var/my tallies  # Kept.\ndirt = /x\n",
    "/etc/spaces.conf": "dir /spaces",
    "/etc/silent.conf": "deny = 2\n",
  ]

  @Test(
    arguments: [
      (["preauth"], "/var/my tallies"),
      (["dir=/a", "[dir=/b c]", "conf=/etc/spaces.conf"], "/b c"),
      (["conf=/etc/spaces.conf"], "/spaces"),
      (["conf=/etc/silent.conf"], "/var/run/faillock"),
      (["conf=/etc/missing.conf"], "/var/run/faillock"),
    ] as [([String], String)]
  )
  func theTallyFolderComesFromTheArgumentsAndThenFromTheFile(arguments: [String], expected: String) {
    let folder = FaillockSettings.tallyFolder(arguments: arguments) { files[$0] }
    #expect(folder == expected)
  }
}
