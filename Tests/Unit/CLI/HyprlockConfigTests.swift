import FingerKeyTestSupport
import Testing

@testable import FingerKeyCLI

struct HyprlockConfigTests {
  private let home: Folder

  init() throws {
    home = try Folder()
  }

  /// The codes of the doctor's findings about a configuration.
  private func findings(_ text: String) throws -> [String] {
    try home.write(text.utf8, to: ".config/hypr/hyprlock.conf")
    let folders = ConfigFolders { [home] name in name == "HOME" ? home.path : nil }
    return Finding.aboutHyprlock(in: folders).map(\.code)
  }

  @Test(arguments: [
    "auth:fingerprint:enabled = true",
    "auth {\n  fingerprint {\n    enabled = yes # Handy.\n  }\n}\n",
    "auth {\r\n\tfingerprint:enabled=1\r\n}\r\n",
    "general {\n  enable_fingerprint = on\n}",
    "$finger = true\nauth:fingerprint:enabled = $finger",
    "auth:fingerprint:enabled = \\\n true",
    "auth:fingerprint:enabled = true\nauth:fingerprint:enabled = perhaps",
  ])
  func everySpellingOfTheOptionIsReported(text: String) throws {
    #expect(try findings(text) == ["hyprlock-fingerprint"])
  }

  @Test(arguments: [
    "",
    "# auth:fingerprint:enabled = true",
    "auth:fingerprint:enabled = true\nauth:fingerprint:enabled = false",
    "animations {\n  enabled = true\n}",
    "# hyprlang if UNSET\nauth:fingerprint:enabled = true\n# hyprlang endif",
  ])
  func anOptionThatIsOffIsNotReported(text: String) throws {
    #expect(try findings(text) == [])
  }

  @Test func sourcedFilesAreRead() throws {
    try home.write("auth:fingerprint:enabled = true".utf8, to: ".config/hypr/own.conf")
    #expect(try findings("source = ./*.conf") == ["hyprlock-fingerprint"])
    #expect(try findings("source = ~/.config/hypr/own.conf") == ["hyprlock-fingerprint"])
  }

  @Test func aLoopOfFilesOrAHugeFileEndsWithAWarning() throws {
    try home.write("source = hyprlock.conf".utf8, to: ".config/hypr/other.conf")
    #expect(try findings("source = other.conf") == ["hyprlock-unreadable"])
    #expect(try findings(String(repeating: "#", count: 2 * ConfigFolders.sizeLimit)) == ["hyprlock-unreadable"])
  }
}
