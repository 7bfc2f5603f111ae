import FingerKeyMessages

/// Why setup stopped. No file has changed, except after `notRolledBack` and `profileStaysSelected`.
package enum SetupError: Error, Equatable, Sendable {
  /// What the administrator has to do where another program writes the files.
  package enum GeneratorSteps: Equatable, Sendable {
    case pamConfigHasFprintd(path: String)
    case edits([FilePreview])
  }

  /// A file that the package installs is missing.
  case missing(String)
  case generatedFiles(GeneratorSteps)
  /// No stack has a password module that setup knows, or a place in which a touch would be safe.
  case noPlaceForLines
  case skipsChecks([SkippedCheck])
  case changesPasswordSignIn(service: String)
  /// A file is no longer what the plan was made from.
  case changedMeanwhile(path: String)
  /// An operation failed. The message says which one, and why.
  case failed(Message)
  /// An operation failed, and the files at `paths` still have their new content.
  case notRolledBack(Message, paths: [String])
  /// An undo has done everything but take our profile out of use, which `command` does.
  case profileStaysSelected(Message, command: String)

  /// The lines for the user: the cause, then the next step.
  package var lines: [String] {
    switch self {
    case .missing(let file):
      return [SetupMessage.fileMissing(file: file).text]

    case .generatedFiles(.pamConfigHasFprintd(let path)):
      return [SetupMessage.pamConfigHasFprintd(path: path).text]

    case .generatedFiles(.edits(let files)):
      let introduction = [SetupMessage.filesAreGenerated.text, SetupMessage.changeTheGenerator.text]
      return introduction + files.flatMap(\.text) + [SetupMessage.generateAndRunAgain.text]

    case .noPlaceForLines:
      return [SetupMessage.noPlaceForLines.text, SetupMessage.addLinesByHand.text]

    case .skipsChecks(let checks):
      let explanation = checks.flatMap { [$0.problem, $0.fix] }
      return explanation + [SetupMessage.nothingChanged.text]

    case .changesPasswordSignIn(let service):
      return [
        SetupMessage.changesPasswordSignIn(service: service).text,
        SetupMessage.lookForJump.text,
        SetupMessage.addLinesByHand.text,
      ]

    case .changedMeanwhile(let path):
      return [SetupMessage.changedMeanwhile(path: path).text]

    case .failed(let cause):
      let sentences = [cause, SetupMessage.fixAndRunAgain]
      return [sentences.text]

    case .notRolledBack(let cause, let paths):
      let list = paths.joined(separator: ", ")
      let sentences = [cause, SetupMessage.notRolledBack(paths: list)]
      return [sentences.text, SetupMessage.fixAndUndo.text]

    case .profileStaysSelected(let cause, let command):
      return [cause.text, SetupMessage.profileStaysSelected(command: command).text]
    }
  }
}
