import FingerKeyCommandSyntax

extension Completion {
  static var bash: String {
    let values = CommandOption.allCases.compactMap { option -> String? in
      guard option.syntax.value != nil else { return nil }
      let source = option.syntax.value == .user ? "-u" : "-W " + quote(choices(for: option).spaced)
      return "\(option.flag)) offer=(\(source)) ;;"
    }
    func arm(_ pattern: String, _ options: [CommandOption], _ operands: [String]) -> String {
      "\(pattern)) options=\(quote(options.map(\.flag).spaced)) operands=\(quote(operands.spaced)) ;;"
    }
    let arms =
      groups.map { arm(typed($0), options(after: $0), nextWords(after: $0).map(\.word)) }
      + Command.allCases.map { arm(typed($0.words) + "*", $0.syntax.options, operands(of: $0)) }
    return #"""
      # shellcheck shell=bash
      \#(notice)

      _fingerkey() {
        # shellcheck disable=SC2034 # _init_completion sets them all.
        local cur prev words cword split
        _init_completion -s || return
        local typed='' options='' operands='' offer=() i

        for ((i = 1; i < cword; i++)); do
          case ${words[i]} in
            \#(flagsWithValues.joined(separator: " | "))) ((i++)) ;;
            -*) ;;
            *) typed+="${words[i]} " ;;
          esac
        done

        case $typed in
          \#(commandsWithPrograms.map { typed($0.words) + "*" }.joined(separator: " | ")))
            for ((i = 1; i < COMP_CWORD; i++)); do
              if [[ ${COMP_WORDS[i]} == -- ]]; then
                _command_offset $((i + 1))
                return
              fi
            done
            ;;
        esac

        case $typed in
      \#(arms.lines(indent: 4))
        esac

        case $cur in
          -*) offer=(-W "$options \#(CommandOption.everywhere.map(\.flag).spaced)") ;;
          *) offer=(-W "$operands") ;;
        esac
        case $prev in
      \#(values.lines(indent: 4))
        esac
        mapfile -t COMPREPLY < <(compgen "${offer[@]}" -- "$cur")
      }

      complete -F _fingerkey fingerkey

      """#
  }
}
