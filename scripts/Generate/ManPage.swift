import FingerKeyCommandSyntax
import FingerKeyMessages

/// The sections of fingerkey(1) that come from the command table and the option table, in mdoc.
enum ManPage {
  /// mdoc wants lines of under 80 bytes.
  private static let lineWidth: Int = 78

  static var commandsAndOptions: [String] {
    commandsSection + optionsSection
  }

  private static var commandsSection: [String] {
    var lines = [".Sh COMMANDS"]
    lines += paragraph(HelpMessage.fingerNames.text)
    for topic in HelpTopic.allCases {
      let commands = Command.allCases.filter { $0.syntax.topic == topic }
      lines.append(".Ss " + topic.heading.text)
      lines += list(commands.flatMap(commandEntry))
    }
    return lines
  }

  private static var optionsSection: [String] {
    let common = CommandOption.everywhere
    let others = CommandOption.allCases.filter { !common.contains($0) }
    var lines = [".Sh OPTIONS", "Every command takes these:"]
    lines += list(common.flatMap(optionEntry))
    lines += [".Pp", "These apply to the commands that name them:"]
    lines += list(others.flatMap(optionEntry))
    return lines
  }

  private static func list(_ items: [String]) -> [String] {
    [".Bl -tag -width Ds"] + items + [".El"]
  }

  private static func commandEntry(for command: Command) -> [String] {
    let syntax = command.syntax
    let description = syntax.summary.text + ". " + syntax.details.text
    return heading(of: command) + paragraph(description)
  }

  private static func heading(of command: Command) -> [String] {
    let syntax = command.syntax
    var firstLine = ".It Cm " + command.rawValue
    if syntax.operands != .none {
      firstLine += " Ar " + syntax.operands.rawValue
    }
    if syntax.options.isEmpty { return [firstLine] }

    // Between `Xo` and `Xc`, a heading continues over several lines.
    var lines = [firstLine + " Xo"]
    for option in syntax.options {
      let macro = syntax.required.contains(option) ? "." : ".Op "
      lines.append(macro + spelling(of: option))
    }
    return lines + [".Xc"]
  }

  private static func optionEntry(for option: CommandOption) -> [String] {
    var heading = ".It "
    if let shortFlag = option.shortFlag {
      heading += "Fl \(shortFlag.dropFirst()) , "
    }
    heading += spelling(of: option)
    return [heading] + paragraph(option.syntax.summary.text + ".")
  }

  private static func spelling(of option: CommandOption) -> String {
    let flag = "Fl -" + option.rawValue
    guard let value = option.syntax.value else { return flag }
    return flag + " Ar " + value.rawValue
  }

  /// Wraps `text`. mdoc wants each sentence to start on a new line.
  private static func paragraph(_ text: String) -> [String] {
    var lines: [String] = []
    for word in markedUp(text).split(separator: " ") {
      if let last = lines.last, fits(word, after: last) {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
    return lines
  }

  private static func fits(_ word: Substring, after line: String) -> Bool {
    if line.hasSuffix(".") { return false }
    return line.count + word.count < lineWidth
  }

  /// Makes text in backquotes bold, and keeps the dashes of an option from being typeset as hyphens.
  private static func markedUp(_ text: String) -> String {
    let withBold = text.replacing(/`([^`]*)`/) { match in
      #"\fB\#(match.1)\fP"#
    }
    return withBold.replacing("--", with: #"\-\-"#)
  }
}
