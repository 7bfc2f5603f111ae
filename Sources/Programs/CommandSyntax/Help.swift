/// The text of `--help`, made from the tables.
package enum Help {
  static let fingerNames: String = "A finger is left- or right-, then thumb, index, middle, ring or little."
  private static let width: Int = 80

  /// For one command, for a group such as `token`, or with no words for everything.
  package static func text(for words: [String]) -> String {
    let commands = Command.allCases.filter { $0.words.starts(with: words) }
    let blocks = commands.first { $0.words == words }.map(page(of:)) ?? overview(of: commands, isWhole: words.isEmpty)
    return blocks.joined(separator: "\n\n")
  }

  /// The command with all that it cannot do without: `fingerkey token get APP`.
  package static func usage(of command: Command) -> String { "fingerkey " + outline(of: command) }

  private static func overview(of commands: [Command], isWhole: Bool) -> [String] {
    let topics = Syntax.Topic.allCases.compactMap { topic in
      let rows = commands.filter { $0.syntax.topic == topic }.map { (outline(of: $0), $0.syntax.summary) }
      return rows.isEmpty ? nil : section(topic.rawValue, rows)
    }
    let start = "To start, run `fingerkey enroll`. With no command, `fingerkey` shows the status."
    return ["Usage: fingerkey [COMMAND] [OPTION...]"] + (isWhole ? [start] : []) + topics
      + [
        section("Options", CommandOption.everywhere.map(row)),
        "`fingerkey COMMAND --help` shows a command's own options.",
      ]
  }

  private static func page(of command: Command) -> [String] {
    let syntax = command.syntax
    let takesFingers = [.optionalFinger, .fingers].contains(syntax.operands)
    let paragraphs = [syntax.summary + ".", syntax.details, takesFingers ? fingerNames : nil]
    return ["Usage: " + usage(of: command)] + paragraphs.compactMap { $0.map(wrapped) }
      + [section("Options", (syntax.options + CommandOption.everywhere).map(row))]
  }

  private static func outline(of command: Command) -> String {
    let parts = [command.rawValue] + command.syntax.required.map(spelling) + [command.syntax.operands.rawValue]
    return parts.filter { !$0.isEmpty }.joined(separator: " ")
  }

  private static func spelling(of option: CommandOption) -> String {
    (option.shortFlag.map { $0 + ", " } ?? "") + option.flag + (option.syntax.value.map { " " + $0.rawValue } ?? "")
  }

  private static func row(for option: CommandOption) -> (String, String) {
    (spelling(of: option), option.syntax.summary)
  }

  private static func section(_ heading: String, _ rows: [(String, String)]) -> String {
    let column = 22
    let lines = rows.map { name, summary in
      let gap = name.count + 2 <= column ? column - name.count : column + 2
      return "  " + name + (gap > column ? "\n" : "") + String(repeating: " ", count: gap) + summary
    }
    return ([heading + ":"] + lines).joined(separator: "\n")
  }

  private static func wrapped(_ paragraph: String) -> String {
    var lines: [String] = []
    for word in paragraph.split(separator: " ") {
      if let last = lines.last, last.count + word.count < width {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
    return lines.joined(separator: "\n")
  }
}
