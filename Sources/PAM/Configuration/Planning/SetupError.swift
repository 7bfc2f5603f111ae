import FingerKeyCore
import FingerKeyMessages

/// Why setup stopped. Unless the message says otherwise, no file has changed.
package enum SetupError: Error, Equatable, Sendable {
  /// A file that the package installs.
  case missing(String)
  case noPamAuthUpdate
  case locallyEdited
  case skipsChecks([SkippedCheck])
  case changesPasswordSignIn(service: String)
  case changedMeanwhile(path: String)
  /// What could not be done, and the system's words for why.
  case failed(String)
  case notRolledBack(String, paths: [String])

  /// Lines for the user: the cause, then the next step.
  package var lines: [String] {
    switch self {
    case .missing(let what): ["\(what) is missing, so nothing was changed. Install fingerkey again."]
    case .noPamAuthUpdate:
      ["This system has no pam-auth-update that setup can use, so nothing was changed."] + Self.byHand
    case .locallyEdited:
      [
        "pam-auth-update declines to touch /etc/pam.d/common-*, which were edited by hand, so nothing was changed.",
        "`pam-auth-update --force` discards those edits; then run setup again. To keep them instead:",
      ] + Self.byHand
    case .skipsChecks(let checks): checks.flatMap { [$0.problem, $0.fix] } + ["Nothing was changed."]
    case .changesPasswordSignIn(let service):
      [
        "The new files could change who gets into \(service.printable) without a touch, so nothing was changed.",
        "Look there for a jump into an included file, or run `pam-auth-update` to apply its pending changes first.",
        "If pam_unix is not the first password module, add the lines by hand; see fingerkey's troubleshooting manual.",
      ]
    case .changedMeanwhile(let path): ["\(path.printable) changed meanwhile, so nothing was changed. Run this again."]
    case .failed(let why): ["\(why.printable). Nothing was changed; mend that, then run this again."]
    case .notRolledBack(let why, let paths):
      [
        "\(why.printable). These files are whole, but could not be put back: \(paths.joined(separator: ", ").printable).",
        "Mend that, then run `fingerkey setup --undo`.",
      ]
    }
  }

  private static let byHand: [String] = [
    "Keep a root shell open, and add these lines to the shared stack (system-auth, or common-auth and common-password).",
    "Directly above the first password module; N is that module's jump plus 1, or `done` if it is `sufficient`:",
    "    auth [success=N conv_err=die default=ignore] pam_fingerkey.so",
    "Below the password modules, where a right password arrives:",
    "    auth optional pam_fingerkey.so after-password",
    "Below the modules that change the password:",
    "    password optional pam_fingerkey.so",
    "Then run `fingerkey setup` again: it checks the lines, and takes pam_fprintd out.",
  ]
}
