// The PAM module compiles this file too, so it keeps to Embedded Swift.

/// How the finger is offered in a PAM service. A service with no mode does not get it.
///
/// The module picks the mode itself, because it must turn echo off before it waits for anything. The service picks
/// it again from the same file, and refuses a sign-in that has none.
package enum PromptMode: CaseIterable, Sendable {
  case terminal, fingerOnly, fingerThenPassword, emptyPassword

  /// The setting that lists this mode's services.
  package var key: String {
    switch self {
    case .terminal: "terminal-services"
    case .fingerOnly: "finger-only-services"
    case .fingerThenPassword: "finger-then-password-services"
    case .emptyPassword: "empty-password-services"
    }
  }

  package var defaultServices: [String] {
    PAMHost.all.filter { $0.defaultMode == self }.map { $0.service }
  }

  /// A list in the settings replaces that mode's default list, and takes its services from the other modes.
  package static func of(service: [UInt8], settings: [SettingsLine]) -> PromptMode? {
    var byDefault: PromptMode?
    for mode in allCases {
      if let line = settings.last(where: { $0.key.elementsEqual(mode.key.utf8) }) {
        if line.words.contains(service) { return mode }
      } else if mode.defaultServices.contains(where: { $0.utf8.elementsEqual(service) }) {
        byDefault = mode
      }
    }
    return byDefault
  }
}
