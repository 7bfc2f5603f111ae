import FingerKeyCommandSyntax

/// The completion script for bash.
enum BashCompletion {
  static var script: String {
    let flagsWithValues = Completion.flagsWithValues.joined(separator: " | ")
    let programPatterns = Completion.commandsWithPrograms.map(pattern)
    let namePatterns = Completion.commandsWithStoredNames.map(pattern)
    let commonFlags = CommandOption.everywhere.map(\.flag).spaced
    return #"""
      # shellcheck shell=bash
      \#(Completion.notice)

      \#(nameFunctions)

      _fingerkey() {
        # shellcheck disable=SC2034 # _init_completion sets them all.
        local cur prev words cword split
        _init_completion -s -n :@ || return
        local typed='' options='' operands='' offer=() i

        for ((i = 1; i < cword; i++)); do
          case ${words[i]} in
            \#(flagsWithValues)) ((i++)) ;;
            -*) ;;
            *) typed+="${words[i]} " ;;
          esac
        done

        case $typed in
          \#(programPatterns.joined(separator: " | ")))
            for ((i = 1; i < COMP_CWORD; i++)); do
              if [[ ${COMP_WORDS[i]} == -- ]]; then
                _command_offset $((i + 1))
                return
              fi
            done
            ;;
        esac

        case $typed in
      \#(commandCases.lines(indent: 4))
        esac

        case $cur in
          -*) offer=(-W "$options \#(commonFlags)") ;;
          *) offer=(-W "$operands") ;;
        esac
        case $prev in
      \#(valueCases.lines(indent: 4))
        esac
        mapfile -t COMPREPLY < <(compgen "${offer[@]}" -- "$cur")

        case $typed in
          \#(namePatterns.joined(separator: " | ")))
            [[ ${words[cword]} == -* ]] || _fingerkey_names "$2"
            ;;
        esac
      }

      complete -F _fingerkey fingerkey

      """#
  }

  /// A name never goes through `compgen -W` or `eval`, which would expand it.
  private static var nameFunctions: String {
    #"""
    # Sets `plain` to a word without its quoting, and `quote` to the quotation mark that is still open. Expands nothing.
    _fingerkey_unquote() {
      local rest=$1 character
      plain='' quote=''
      while [[ $rest ]]; do
        character=${rest:0:1} rest=${rest:1}
        if [[ $character == "$quote" ]]; then
          quote=''
        elif [[ $character == \\ && $quote != \' ]]; then
          plain+=${rest:0:1} rest=${rest:1}
        elif [[ -z $quote && $character == [\'\"] ]]; then
          quote=$character
        else
          plain+=$character
        fi
      done
    }

    # Offers the user's own names. bash replaces only $1, the end of the word after a colon or an open quotation mark.
    _fingerkey_names() {
      local plain quote word start name special before=()
      # The quoting below would be wrong inside $'...'.
      [[ $cur != *\$\'* ]] || return 0
      for word in "${words[@]:1:cword-1}"; do
        _fingerkey_unquote "$word"
        before+=("$plain")
      done
      _fingerkey_unquote "$cur"
      start=$plain
      _fingerkey_unquote "${cur%"$1"}"

      while IFS= read -r name; do
        [[ $name == "$start"* ]] || continue
        name=${name:${#plain}}
        case $quote in
          \') name=${name//\'/\'\\\'\'} ;;
          \")
            for special in \\ \$ \` \"; do
              name=${name//"$special"/\\"$special"}
            done
            name=${name//!/\"\\!\"}
            ;;
          *) [[ -z $name ]] || printf -v name %q "$name" ;;
        esac
        # bash takes a quotation mark at either end for the one around the word.
        [[ -z $quote || $name != "$quote"* ]] || name=$quote$name
        [[ -z $quote || $name != *"$quote" ]] || name+=$quote
        COMPREPLY+=("$name")
      done < <(\#(Completion.namesCommand) "${before[@]}" 2>/dev/null)
    }
    """#
  }

  /// For each group and each command, a `case` line that sets its options and operands.
  private static var commandCases: [String] {
    let groupCases = Completion.groups.map { group in
      commandCase(
        pattern: Completion.typed(group),
        options: Completion.options(after: group),
        operands: Completion.nextWords(after: group).map(\.word))
    }
    let wholeCommandCases = Command.allCases.map { command in
      commandCase(
        pattern: pattern(for: command),
        options: command.syntax.options,
        operands: Completion.operands(of: command))
    }
    return groupCases + wholeCommandCases
  }

  /// For each option that takes a value, a `case` line that sets the arguments of `compgen`.
  private static var valueCases: [String] {
    Completion.optionsWithValues.map { option in
      "\(option.flag)) offer=(\(compgenArguments(for: option))) ;;"
    }
  }

  private static func pattern(for command: Command) -> String {
    Completion.typed(command.words) + "*"
  }

  private static func commandCase(pattern: String, options: [CommandOption], operands: [String]) -> String {
    let flags = options.map(\.flag).spaced.shellQuoted
    let words = operands.spaced.shellQuoted
    return "\(pattern)) options=\(flags) operands=\(words) ;;"
  }

  private static func compgenArguments(for option: CommandOption) -> String {
    if option.syntax.value == .user { return "-u" }
    return "-W " + Completion.choices(for: option).spaced.shellQuoted
  }
}
