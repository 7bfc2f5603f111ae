import FingerKeyMessages

/// The text of `--help`, made from the command table and the option table.
package enum Help {
  private static let pageWidth: Int = 80
  private static let indent: String = "  "
  /// The width of the column of names, including the gap before the summaries.
  private static let nameColumnWidth: Int = 22
  private static let smallestGap: Int = 2

  /// The help on one command or on a group such as `token`. With no words, it is the help on everything.
  package static func text(for words: [String]) -> String {
    paragraphs(for: words).joined(separator: "\n\n")
  }

  /// The command with its required options and its operands, such as `fingerkey token get APP`.
  package static func usage(of command: Command) -> String {
    "fingerkey " + outline(of: command)
  }

  private static func paragraphs(for words: [String]) -> [String] {
    for command in Command.allCases where command.words == words {
      return page(of: command)
    }
    return overview(ofGroup: words)
  }

  private static func overview(ofGroup words: [String]) -> [String] {
    var paragraphs = [HelpMessage.generalUsage.text]
    if words.isEmpty {
      paragraphs.append(wrapped(HelpMessage.howToStart.text))
    }
    let group = Command.all(startingWith: words)
    for topic in HelpTopic.allCases {
      let commands = group.filter { $0.syntax.topic == topic }
      if commands.isEmpty { continue }
      let rows = commands.map { command in
        row(name: outline(of: command), summary: command.syntax.summary)
      }
      paragraphs.append(section(topic.heading, rows: rows))
    }
    paragraphs.append(section(listing: CommandOption.everywhere))
    paragraphs.append(wrapped(HelpMessage.moreHelp.text))
    return paragraphs
  }

  private static func page(of command: Command) -> [String] {
    let syntax = command.syntax
    var paragraphs = [
      HelpMessage.usage(command: usage(of: command)).text,
      wrapped(syntax.summary.text + "."),
    ]
    if !syntax.details.isEmpty {
      paragraphs.append(wrapped(syntax.details.text))
    }
    if syntax.operands.takesFingers {
      paragraphs.append(wrapped(HelpMessage.fingerNames.text))
    }
    paragraphs.append(section(listing: syntax.allowedOptions))
    return paragraphs
  }

  private static func outline(of command: Command) -> String {
    let syntax = command.syntax
    var parts = [command.rawValue]
    parts += syntax.required.map(spelling)
    if syntax.operands != .none {
      parts.append(syntax.operands.rawValue)
    }
    return parts.joined(separator: " ")
  }

  /// The option as the help lists it, such as `-y, --yes` or `--user NAME`.
  private static func spelling(of option: CommandOption) -> String {
    var text = option.flag
    if let shortFlag = option.shortFlag {
      text = shortFlag + ", " + text
    }
    if let value = option.syntax.value {
      text += " " + value.rawValue
    }
    return text
  }

  // MARK: Layout

  private static func section(listing options: [CommandOption]) -> String {
    let rows = options.map { option in
      row(name: spelling(of: option), summary: option.syntax.summary)
    }
    return section(HelpMessage.optionsHeading, rows: rows)
  }

  private static func section(_ heading: Message, rows: [String]) -> String {
    let lines = [heading.text + ":"] + rows
    return lines.joined(separator: "\n")
  }

  /// If the name is too long for its column, the summary goes on the next line.
  private static func row(name: String, summary: Message) -> String {
    let margin = indent + spaces(nameColumnWidth)
    let summaryLines = lines(of: summary.text, width: pageWidth - margin.count)
    let wrappedSummary = summaryLines.joined(separator: "\n" + margin)
    let gap = nameColumnWidth - name.count
    if gap >= smallestGap {
      return indent + name + spaces(gap) + wrappedSummary
    }
    return indent + name + "\n" + margin + wrappedSummary
  }

  private static func spaces(_ count: Int) -> String {
    String(repeating: " ", count: count)
  }

  private static func wrapped(_ paragraph: String) -> String {
    lines(of: paragraph, width: pageWidth).joined(separator: "\n")
  }

  private static func lines(of paragraph: String, width: Int) -> [String] {
    var lines: [String] = []
    for word in paragraph.split(separator: " ") {
      if let last = lines.last, last.terminalWidth + word.terminalWidth < width {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
    return lines
  }
}
