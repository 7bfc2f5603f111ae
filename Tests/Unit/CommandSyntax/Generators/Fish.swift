import FingerKeyCommandSyntax

extension Completion {
  static var fish: String {
    func when(_ patterns: [String]) -> String { "-n \"__fingerkey_typed \(patterns.spaced)\"" }
    func pattern(_ command: Command) -> String { quote(command.rawValue + " *") }
    let commands = groups.flatMap { group in
      nextWords(after: group).map { "\(when([typed(group)])) -a \($0.word) -d \(quote($0.summary))" }
    }
    let fingers = Command.allCases.filter { !operands(of: $0).isEmpty }.map {
      "\(when([pattern($0)])) -a \(quote(operands(of: $0).spaced))"
    }
    let flags = CommandOption.allCases.map { option in
      let patterns =
        groups.filter { options(after: $0).contains(option) }.map(typed)
        + Command.allCases.filter { $0.syntax.options.contains(option) }.map(pattern)
      let values = option.syntax.value == .user ? "(__fish_complete_users)" : choices(for: option).spaced
      return [
        when(CommandOption.everywhere.contains(option) ? ["'*'"] : patterns),
        option.shortFlag.map { "-s \($0.dropFirst())" },
        "-l \(option.rawValue)", option.syntax.value.map { _ in "-x" }, values.isEmpty ? nil : "-a \(quote(values))",
        "-d \(quote(option.syntax.summary))",
      ].compactMap { $0 }.spaced
    }
    return #"""
      \#(notice)

      # Whether the words so far, less the options, match one of the patterns. After -- nothing does.
      function __fingerkey_typed
          set -l typed ''
          set -l words (commandline -opc)[2..]
          while set -q words[1]
              switch $words[1]
                  case --
                      return 1
                  case \#(flagsWithValues.spaced)
                      set -e words[1]
                  case '-*'
                  case '*'
                      set typed "$typed$words[1] "
              end
              set -e words[1]
          end
          for pattern in $argv
              string match -q -- $pattern $typed; and return
          end
          return 1
      end

      function __fingerkey_program
          set -l words (commandline -opc)
          set -l dashes (contains -i -- -- $words); or return
          set -e words[1..$dashes]
          complete -C (string join ' ' -- (string escape -- $words) (commandline -ct))
      end

      complete -c fingerkey -f -a '(__fingerkey_program)'
      \#((commands + fingers + flags).map { "complete -c fingerkey " + $0 }.lines())

      """#
  }
}
