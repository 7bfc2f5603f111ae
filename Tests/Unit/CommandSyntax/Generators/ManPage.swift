@testable import FingerKeyCommandSyntax

/// The parts of fingerkey(1) that come from the tables, in mdoc.
enum ManPage {
  static let start = #".\" From here to the end mark, `make generate` writes the page."# + "\n"
  static let end = #".\" End mark."# + "\n"

  static var commandsAndOptions: String {
    let topics = Syntax.Topic.allCases.flatMap { topic in
      [".Ss " + topic.rawValue] + list(Command.allCases.filter { $0.syntax.topic == topic }.flatMap(entry))
    }
    let everywhere = [".Sh OPTIONS", "Every command takes these:"] + list(CommandOption.everywhere.flatMap(entry))
    let others = CommandOption.allCases.filter { !CommandOption.everywhere.contains($0) }
    let rest = [".Pp", "These apply to the commands that name them:"] + list(others.flatMap(entry))
    return ([".Sh COMMANDS"] + sentences(Help.fingerNames) + topics + everywhere + rest).lines() + "\n"
  }

  private static func list(_ items: [String]) -> [String] { [".Bl -tag -width Ds"] + items + [".El"] }

  private static func entry(for command: Command) -> [String] {
    let syntax = command.syntax
    let options = syntax.options.map { (syntax.required.contains($0) ? "." : ".Op ") + spelling(of: $0) }
    let operands = syntax.operands == .none ? "" : " Ar " + syntax.operands.rawValue
    let head = ".It Cm \(command.rawValue)\(operands)"
    return (options.isEmpty ? [head] : [head + " Xo"] + options + [".Xc"])
      + sentences(syntax.summary + ". " + (syntax.details ?? ""))
  }

  private static func entry(for option: CommandOption) -> [String] {
    [".It " + (option.shortFlag.map { "Fl \($0.dropFirst()) , " } ?? "") + spelling(of: option)]
      + sentences(option.syntax.summary + ".")
  }

  private static func spelling(of option: CommandOption) -> String {
    "Fl -" + option.rawValue + (option.syntax.value.map { " Ar " + $0.rawValue } ?? "")
  }

  /// mdoc wants each sentence to start a line, and lines of under 80 bytes.
  private static func sentences(_ text: String) -> [String] {
    let marked = text.replacing(/`([^`]*)`/) { #"\fB\#($0.1)\fP"# }.replacing("--", with: #"\-\-"#)
    return marked.split(separator: " ").reduce(into: []) { lines, word in
      if let last = lines.last, !last.hasSuffix("."), last.count + word.count < 78 {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
  }
}
