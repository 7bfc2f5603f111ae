import FingerKeyMessages

/// Why setup stopped. No file has changed, except after `notRolledBack`.
package enum SetupError: Error, Equatable, Sendable {
  /// A file that the package installs is missing.
  case missing(String)
  case noPamAuthUpdate
  /// pam-auth-update declines, because someone has edited its files.
  case locallyEdited
  case skipsChecks([SkippedCheck])
  case changesPasswordSignIn(service: String)
  /// A file is no longer what the plan was made from.
  case changedMeanwhile(path: String)
  /// An operation failed. The message says which one, and why.
  case failed(Message)
  /// An operation failed, and the files at `paths` still have their new content.
  case notRolledBack(Message, paths: [String])

  /// The lines for the user: the cause, then the next step.
  package var lines: [String] {
    switch self {
    case .missing(let file):
      return [SetupMessage.fileMissing(file: file).text]

    case .noPamAuthUpdate:
      return [SetupMessage.noPamAuthUpdate.text] + Self.manualSteps

    case .locallyEdited:
      let explanation = [
        SetupMessage.locallyEdited.text,
        SetupMessage.forceOrKeepEdits.text,
      ]
      return explanation + Self.manualSteps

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
    }
  }

  /// How to add our lines by hand. The indented lines are PAM syntax, and are the same in every language.
  private static let manualSteps: [String] = [
    SetupMessage.byHandIntroduction.text,
    SetupMessage.byHandFirstLine.text,
    "    auth [success=N conv_err=die default=ignore] pam_fingerkey.so",
    SetupMessage.byHandSecondLine.text,
    "    auth optional pam_fingerkey.so after-password",
    SetupMessage.byHandPasswordLine.text,
    "    password optional pam_fingerkey.so",
    SetupMessage.byHandLastStep.text,
  ]
}
