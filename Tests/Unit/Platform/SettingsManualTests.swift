import FingerKeyPlatform
import Foundation
import Testing

private func text(of path: String) throws -> String {
  try String(contentsOf: URL(filePath: #filePath).appending(path: "../../../../" + path).standardized, encoding: .utf8)
}

/// Each key with its default, which may be empty.
private func entries(in path: String, _ line: Regex<(Substring, Substring, Substring)>) throws -> [[String]] {
  try text(of: path).split(separator: "\n").compactMap { $0.prefixMatch(of: line) }.map {
    [String($0.1), String($0.2)]
  }
}

@Test func bothManualsListEverySettingWithTheSameDefault() throws {
  let table = try entries(in: "docs/settings.md", /\| `([a-z-]+)` \| `?([^`|]*?)`? ?\|/)
  let page = try entries(in: "packaging/man/fingerkey.conf.5", /\.It Ic ([a-z-]+)(?: No = Li )?(.*)/)
  #expect(table.map { $0[0] }.sorted() == Settings.keys.map(\.name).sorted())
  #expect(page == table)
}
