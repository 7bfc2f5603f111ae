import FingerKeyCommandSyntax
import FingerKeyCore

/// What the three shells' completions share.
enum Completion {
  static let notice = "# Made from the command table by `make generate`. Do not edit."

  /// The words that a command begins with: none, `token` and `key`.
  static let groups: [[String]] = unique(Command.allCases.map { Array($0.words.dropLast()) })

  static let flagsWithValues = CommandOption.allCases.filter { $0.syntax.value != nil }.map(\.flag)

  static let commandsWithPrograms = Command.allCases.filter { $0.syntax.operands == .appAndProgram }

  static func nextWords(after group: [String]) -> [(word: String, summary: String)] {
    let commands = Command.allCases.filter { $0.words.starts(with: group) }
    return unique(commands.map { $0.words[group.count] }).compactMap { word in
      commands.first { $0.words[group.count] == word }.map {
        (word, $0.words.count == group.count + 1 ? $0.syntax.summary : $0.syntax.topic.rawValue)
      }
    }
  }

  /// With no command, the options are those of `status`.
  static func options(after group: [String]) -> [CommandOption] { group.isEmpty ? Command.status.syntax.options : [] }

  static func choices(for option: CommandOption) -> [String] {
    switch option.syntax.value {
    case .action: KeyAction.allCases.map(\.rawValue)
    case .lifetime: ["never"]
    default: []
    }
  }

  static func operands(of command: Command) -> [String] {
    [.optionalFinger, .fingers].contains(command.syntax.operands) ? Finger.allCases.map(\.shortName) : []
  }

  /// The scripts gather the words that are not options, each with a space after it.
  static func typed(_ words: [String]) -> String { quote(words.map { $0 + " " }.joined()) }

  /// One word for bash, zsh and fish alike.
  static func quote(_ text: String) -> String { "'" + text.replacing("'", with: #"'\''"#) + "'" }

  private static func unique<Element: Equatable>(_ all: [Element]) -> [Element] {
    all.reduce(into: []) { if !$0.contains($1) { $0.append($1) } }
  }
}

extension [String] {
  var spaced: String { joined(separator: " ") }

  func lines(indent: Int = 0) -> String { map { String(repeating: " ", count: indent) + $0 }.joined(separator: "\n") }
}
