import FingerKeyCommandSyntax
import FingerKeyMessages

/// The completion script for zsh. A "spec" is one argument of zsh's `_arguments`.
enum ZshCompletion {
  /// The spec for a word of the command's name, which is already typed.
  private static let typedWordSpec: String = "': :'"
  private static let subcommandSpec: String = "':command:{_describe command subcommands}'"

  static var script: String {
    let flagsWithValues = Completion.flagsWithValues.joined(separator: " | ")
    let programPatterns = Completion.commandsWithPrograms.map { Completion.typed($0.words) }
    let cases = Completion.groups.flatMap(groupCase) + Command.allCases.flatMap(commandCase)
    return #"""
      #compdef fingerkey
      \#(Completion.notice)

      local typed='' i
      local -a specs subcommands
      local -A option=(
      \#(optionTable.lines(indent: 2))
      )

      # Offers the user's own names. compadd quotes them.
      local -a before=("${(@Q)words[2,CURRENT-1]}")
      _fingerkey_names() {
        local -a names expl
        names=(${(f)"$(\#(Completion.namesCommand) "${before[@]}" 2>/dev/null)"})
        _wanted names expl name compadd -a names
      }

      for ((i = 2; i < CURRENT; i++)); do
        case $words[i] in
          --)
            if [[ $typed == (\#(programPatterns.joined(separator: "|")))* ]]; then
              shift $i words
              ((CURRENT -= i))
              _normal
              return
            fi
            ;;
          \#(flagsWithValues)) ((i++)) ;;
          -*) ;;
          *) typed+="$words[i] " ;;
        esac
      done

      case $typed in
      \#(cases.lines(indent: 2))
      esac

      _arguments -S $specs \#(CommandOption.everywhere.map(reference).spaced) \
        \#(shortFlagSpecs.spaced)

      """#
  }

  // MARK: Options

  /// The entries of the script's table `option`, which maps each option's name to its spec.
  private static var optionTable: [String] {
    CommandOption.allCases.map { option in
      option.rawValue + " " + spec(of: option, flag: option.flag)
    }
  }

  private static var shortFlagSpecs: [String] {
    CommandOption.everywhere.compactMap { option in
      guard let shortFlag = option.shortFlag else { return nil }
      return spec(of: option, flag: shortFlag)
    }
  }

  /// The expression that reads the option's spec from the table.
  private static func reference(to option: CommandOption) -> String {
    "$option[\(option.rawValue)]"
  }

  private static func spec(of option: CommandOption, flag: String) -> String {
    let summary = option.syntax.summary.text
    guard let value = option.syntax.value else {
      return "\(flag)[\(summary)]".shellQuoted
    }
    return "\(flag)=[\(summary)]:\(value.rawValue):\(action(for: option))".shellQuoted
  }

  /// What zsh offers as the option's value. A single space offers nothing.
  private static func action(for option: CommandOption) -> String {
    if option.syntax.value == .user { return "_users" }
    let choices = Completion.choices(for: option)
    if choices.isEmpty { return " " }
    return "(\(choices.spaced))"
  }

  // MARK: Commands

  private static func groupCase(for group: [String]) -> [String] {
    let options = Completion.options(after: group)
    let offered = options + CommandOption.everywhere
    let hidden = CommandOption.allCases.filter { !offered.contains($0) }
    var specs = options.map(reference)
    specs += Array(repeating: typedWordSpec, count: group.count)
    // Any option may stand before the command. With `!`, zsh skips an option that it does not offer.
    specs += hidden.map { #"\!"# + reference(to: $0) }
    specs.append(subcommandSpec)

    var lines = [
      Completion.typed(group) + ")",
      "  specs=(\(specs.spaced))",
      "  subcommands=(",
    ]
    for next in Completion.nextWords(after: group) {
      lines.append("    " + "\(next.word):\(next.summary)".shellQuoted)
    }
    return lines + ["  )", "  ;;"]
  }

  private static func commandCase(for command: Command) -> [String] {
    var specs = command.syntax.options.map(reference)
    specs += Array(repeating: typedWordSpec, count: command.words.count)
    specs += operandSpecs(of: command)
    return [
      Completion.typed(command.words) + "*)",
      "  specs=(\(specs.spaced))",
      "  ;;",
    ]
  }

  private static func operandSpecs(of command: Command) -> [String] {
    let choices = Completion.operands(of: command).spaced
    let names = command.storedNames == nil ? " " : "_fingerkey_names"
    return switch command.syntax.operands {
    case .none, .locker: []
    case .optionalFinger: [":finger:(\(choices))".shellQuoted]
    case .fingers: ["*:finger:(\(choices))".shellQuoted]
    case .keyName: ["':name:\(names)'"]
    case .siteAndAccount: ["':site:\(names)'", "':account:\(names)'"]
    case .app, .appAndProgram: ["':app:\(names)'"]
    }
  }
}
