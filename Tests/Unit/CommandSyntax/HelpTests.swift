import FingerKeyCommandSyntax
import FingerKeyCore
import Testing

@Test(arguments: Command.allCases)
func helpShowsEveryCommandAndItsOptionsWithinEightyColumns(command: Command) {
  let overview = Help.text(for: [])
  let page = Help.text(for: command.words)
  #expect(overview.containsIgnoringCase("\n  " + command.rawValue))
  for option in command.syntax.options + CommandOption.everywhere {
    #expect(page.containsIgnoringCase(option.flag))
  }
  let lines = overview.split(separator: "\n") + page.split(separator: "\n")
  for line in lines {
    #expect(line.count <= 80)
  }
}
