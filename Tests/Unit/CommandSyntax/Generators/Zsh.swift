import FingerKeyCommandSyntax

extension Completion {
  static var zsh: String {
    func arm(_ pattern: String, _ words: [String], _ options: [CommandOption], _ rest: [String]) -> [String] {
      let specs = options.map { "$option[\($0.rawValue)]" } + words.map { _ in "': :'" } + rest
      return ["\(pattern))", "  specs=(\(specs.spaced))"]
    }
    let groupArms = groups.flatMap { group in
      // Any option may stand before the command. With `!`, zsh steps over one that it does not offer.
      let hidden = CommandOption.allCases.filter { !(options(after: group) + CommandOption.everywhere).contains($0) }
      let rest = hidden.map { #"\!$option[\#($0.rawValue)]"# } + ["':command:{_describe command subcommands}'"]
      let words = nextWords(after: group).map { "    " + quote("\($0.word):\($0.summary)") }
      return arm(typed(group), group, options(after: group), rest) + ["  subcommands=("] + words + ["  )", "  ;;"]
    }
    let commandArms = Command.allCases.flatMap {
      arm(typed($0.words) + "*", $0.words, $0.syntax.options, operandSpecs(of: $0)) + ["  ;;"]
    }
    let short = CommandOption.everywhere.compactMap { option in option.shortFlag.map { spec(of: option, flag: $0) } }
    return #"""
      #compdef fingerkey
      \#(notice)

      local typed='' i
      local -a specs subcommands
      local -A option=(
      \#(CommandOption.allCases.map { "\($0.rawValue) \(spec(of: $0, flag: $0.flag))" }.lines(indent: 2))
      )

      for ((i = 2; i < CURRENT; i++)); do
        case $words[i] in
          --)
            if [[ $typed == (\#(commandsWithPrograms.map { typed($0.words) }.joined(separator: "|")))* ]]; then
              shift $i words
              ((CURRENT -= i))
              _normal
              return
            fi
            ;;
          \#(flagsWithValues.joined(separator: " | "))) ((i++)) ;;
          -*) ;;
          *) typed+="$words[i] " ;;
        esac
      done

      case $typed in
      \#((groupArms + commandArms).lines(indent: 2))
      esac

      _arguments -S $specs \#(CommandOption.everywhere.map { "$option[\($0.rawValue)]" }.spaced) \
        \#(short.spaced)

      """#
  }

  private static func spec(of option: CommandOption, flag: String) -> String {
    guard let value = option.syntax.value else { return quote("\(flag)[\(option.syntax.summary)]") }
    let words = choices(for: option)
    let action = value == .user ? "_users" : words.isEmpty ? " " : "(\(words.spaced))"
    return quote("\(flag)=[\(option.syntax.summary)]:\(value.rawValue):\(action)")
  }

  private static func operandSpecs(of command: Command) -> [String] {
    switch command.syntax.operands {
    case .none: []
    case .optionalFinger: [quote(":finger:(\(operands(of: command).spaced))")]
    case .fingers: [quote("*:finger:(\(operands(of: command).spaced))")]
    case .app, .appAndProgram: ["':app: '"]
    }
  }
}
