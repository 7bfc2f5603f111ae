import Foundation

/// A checked-in file that is made, as a whole or in part, from a table in the source.
struct GeneratedFile {
  /// The path from the root of the repository.
  let path: String
  /// Turns the file's present text into the text that it should have.
  let generate: (String) throws -> String

  static var all: [GeneratedFile] {
    [
      whole("packaging/completions/fingerkey.bash", text: BashCompletion.script),
      whole("packaging/completions/fingerkey.zsh", text: ZshCompletion.script),
      whole("packaging/completions/fingerkey.fish", text: FishCompletion.script),
      section(of: "packaging/man/fingerkey.1", between: .commandsInManPage) { lines in
        lines = ManPage.commandsAndOptions
      },
      section(of: "packaging/man/fingerkey.conf.5", between: .hostsInManPage) { lines in
        for list in HostList.all {
          try list.write(inManPage: &lines)
        }
      },
      section(of: "docs/settings.md", between: .hostsInMarkdown) { lines in
        for list in HostList.all {
          try list.write(inSettingsTable: &lines)
        }
      },
      section(of: "docs/signing-in.md", between: .hostsInMarkdown) { lines in
        for list in HostList.modes {
          try list.write(inModeTable: &lines)
        }
      },
    ]
  }

  /// Returns the text that the file should have, or nil if it already has that text.
  func newText() throws -> String? {
    let present = try String(contentsOfFile: path, encoding: .utf8)
    let wanted = try generate(present)
    if wanted == present { return nil }
    return wanted
  }

  func write(_ text: String) throws {
    try text.write(toFile: path, atomically: true, encoding: .utf8)
  }

  private static func whole(_ path: String, text: String) -> GeneratedFile {
    GeneratedFile(path: path) { _ in text }
  }

  private static func section(
    of path: String,
    between markers: Markers,
    edit: @escaping (inout [String]) throws -> Void
  ) -> GeneratedFile {
    GeneratedFile(path: path) { present in
      try markers.rewriting(present, with: edit)
    }
  }
}
