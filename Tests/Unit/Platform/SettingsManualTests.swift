import FingerKeyPlatform
import Foundation
import Testing

struct SettingsManualTests {
  private struct DocumentedSetting: Equatable {
    let key: String
    /// The default value, which may be empty.
    let value: String
  }

  private func text(of path: String) throws -> String {
    let thisFile = URL(filePath: #filePath)
    let file = thisFile.appending(path: "../../../../" + path)
    return try String(contentsOf: file.standardized, encoding: .utf8)
  }

  /// Finds the lines of a manual that match `pattern`, which captures a key and its default.
  private func settings(
    in path: String,
    matching pattern: Regex<(Substring, Substring, Substring)>
  ) throws -> [DocumentedSetting] {
    let lines = try text(of: path).split(separator: "\n")
    return lines.compactMap { line in
      guard let match = line.prefixMatch(of: pattern) else { return nil }
      return DocumentedSetting(
        key: String(match.1),
        value: String(match.2)
      )
    }
  }

  @Test func bothManualsListEverySettingWithTheSameDefault() throws {
    let table = try settings(
      in: "docs/settings.md",
      matching: /\| `([a-z-]+)` \| `?([^`|]*?)`? ?\|/
    )
    let page = try settings(
      in: "packaging/man/fingerkey.conf.5",
      matching: /\.It Ic ([a-z-]+)(?: No = Li )?(.*)/
    )
    let documentedKeys = table.map(\.key).sorted()
    let realKeys = Settings.keys.map(\.name).sorted()
    #expect(documentedKeys == realKeys)
    #expect(page == table)
  }
}
