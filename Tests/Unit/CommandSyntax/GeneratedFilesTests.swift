import Foundation
import Testing

private let packaging = URL(filePath: #filePath).appending(path: "../../../../packaging").standardized

/// Under `make generate`, this first writes the file.
private func expect(_ file: URL, toHold text: String) throws {
  if ProcessInfo.processInfo.environment["FINGERKEY_GENERATE"] != nil {
    try text.write(to: file, atomically: true, encoding: .utf8)
  }
  let isCurrent = try String(contentsOf: file, encoding: .utf8) == text
  #expect(isCurrent, "\(file.lastPathComponent) differs from the command table; run `make generate`.")
}

@Suite struct GeneratedFilesTests {
  @Test func theCompletionsFollowTheCommandTable() throws {
    try expect(packaging.appending(path: "completions/fingerkey.bash"), toHold: Completion.bash)
    try expect(packaging.appending(path: "completions/fingerkey.zsh"), toHold: Completion.zsh)
    try expect(packaging.appending(path: "completions/fingerkey.fish"), toHold: Completion.fish)
  }

  @Test func theManPageFollowsTheCommandTable() throws {
    let file = packaging.appending(path: "man/fingerkey.1")
    var page = try String(contentsOf: file, encoding: .utf8)
    let (start, end) = try (#require(page.range(of: ManPage.start)), #require(page.range(of: ManPage.end)))
    page.replaceSubrange(start.upperBound..<end.lowerBound, with: ManPage.commandsAndOptions)
    try expect(file, toHold: page)
  }
}
