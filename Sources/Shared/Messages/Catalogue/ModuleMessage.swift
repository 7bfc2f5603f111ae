// The PAM module compiles this file too, so it must be valid Embedded Swift.

/// The texts that the PAM module writes itself. Its other texts come from the service, or are `HostPrompt`s.
///
/// These are not `Message` values, because that type would bring the Unicode tables into the module.
package enum ModuleMessage: CaseIterable, Sendable {
  case pressEnter
  case enterTimedOut
  case serviceUnavailable
  case passwordOrTouchPrompt
  case passwordOrTouchAndEnterPrompt
  case touchOrType
  case pressEnterToScanAgain

  // For greeters and lock screens. These are short, and name no command, because nobody can run one there.
  case notRecognized
  case scanAgain
  case fingerIsLocked
  case tooManyMisses
  case passwordIsNeeded
  case fingersChanged
  case fingerIsOff
  case fingerIsUnavailable
  case noReader
  case notEnrolled
  case lidClosed
  case readerIsBusy
  case readerFailed
  case timedOut

  /// The stable name of the message, as in `Message.id`.
  package var id: String {
    switch self {
    case .pressEnter: "module.press-enter"
    case .enterTimedOut: "module.enter-timed-out"
    case .serviceUnavailable: "module.service-unavailable"
    case .passwordOrTouchPrompt: "module.password-or-touch-prompt"
    case .passwordOrTouchAndEnterPrompt: "module.password-or-touch-and-enter-prompt"
    case .touchOrType: "module.touch-or-type"
    case .pressEnterToScanAgain: "module.press-enter-to-scan-again"
    case .notRecognized: "module.not-recognized"
    case .scanAgain: "module.scan-again"
    case .fingerIsLocked: "module.finger-is-locked"
    case .tooManyMisses: "module.too-many-misses"
    case .passwordIsNeeded: "module.password-is-needed"
    case .fingersChanged: "module.fingers-changed"
    case .fingerIsOff: "module.finger-is-off"
    case .fingerIsUnavailable: "module.finger-is-unavailable"
    case .noReader: "module.no-reader"
    case .notEnrolled: "module.not-enrolled"
    case .lidClosed: "module.lid-closed"
    case .readerIsBusy: "module.reader-is-busy"
    case .readerFailed: "module.reader-failed"
    case .timedOut: "module.timed-out"
    }
  }

  /// The English text.
  package var template: String {
    switch self {
    case .pressEnter:
      "The finger matched; press Enter to go on."
    case .enterTimedOut:
      "No Enter came, so the touch no longer counts; finish typing your password."
    case .serviceUnavailable:
      "The fingerkey service does not answer; use your password, and run `fingerkey doctor`."
    case .passwordOrTouchPrompt:
      "Password, or touch the reader: "
    case .passwordOrTouchAndEnterPrompt:
      "Password, or touch and then Enter: "
    case .touchOrType:
      "Touch the fingerprint reader, or type your password."
    case .pressEnterToScanAgain:
      "No finger came in time; type your password, or press Enter to scan again."
    case .notRecognized:
      "Not recognized."
    case .scanAgain:
      "Try again."
    case .fingerIsLocked:
      "The finger is locked."
    case .tooManyMisses:
      "Too many failed scans."
    case .passwordIsNeeded:
      "Password needed this time."
    case .fingersChanged:
      "Enrolled fingers changed."
    case .fingerIsOff:
      "The finger is turned off."
    case .fingerIsUnavailable:
      "The finger is unavailable."
    case .noReader:
      "No fingerprint reader."
    case .notEnrolled:
      "No finger is enrolled."
    case .lidClosed:
      "The lid is closed."
    case .readerIsBusy:
      "The reader is busy."
    case .readerFailed:
      "The reader failed."
    case .timedOut:
      "No finger came in time."
    }
  }
}
