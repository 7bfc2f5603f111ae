// The PAM module compiles this file too, so it must be valid Embedded Swift.

/// How the finger is offered in a PAM service. In a service without a mode, it is not offered.
///
/// The PAM module finds the mode itself, because it must turn echo off before it waits for
/// anything. The service finds it again in the same file, and refuses a sign-in that has no mode.
package enum PromptMode: CaseIterable, Sendable {
  /// One terminal prompt accepts either a touch or the password.
  case terminal
  /// polkit's agent takes the password while the finger is scanned, in its dialog or on its terminal.
  case polkit
  /// Only the finger is offered. The host asks for the password through another PAM service.
  case fingerOnly
  /// The finger is offered first, and the password after it.
  case fingerThenPassword
  /// The finger is offered when the user submits an empty password.
  case emptyPassword

  /// The name of the setting that lists this mode's services.
  package var key: String {
    switch self {
    case .terminal: "terminal-services"
    case .polkit: "polkit-services"
    case .fingerOnly: "finger-only-services"
    case .fingerThenPassword: "finger-then-password-services"
    case .emptyPassword: "empty-password-services"
    }
  }

  /// The name of the setting in which `fingerkey setup` lists the unknown services that took a finger in this way.
  package var adoptedKey: String? {
    switch self {
    case .terminal, .polkit: nil
    case .fingerOnly: "adopted-finger-only-services"
    case .fingerThenPassword: "adopted-finger-then-password-services"
    case .emptyPassword: "adopted-empty-password-services"
    }
  }

  /// Whether a line of the settings lists services of this mode.
  package func isListed(by line: SettingsLine) -> Bool {
    line.key.elementsEqual(key.utf8) || isAdopted(by: line)
  }

  /// The services that have this mode unless the settings say otherwise.
  package var defaultServices: [String] {
    PAMHost.all
      .filter { $0.defaultMode == self }
      .map { $0.service }
  }

  /// Finds the mode of a PAM service, whose name must be in lower case.
  ///
  /// A list in the settings replaces the default list of its mode. A service in such a list also
  /// loses the mode that it had by default.
  package static func of(
    service: [UInt8],
    settings: [SettingsLine]
  ) -> PromptMode? {
    for mode in allCases {
      guard let list = mode.serviceList(in: settings) else { continue }
      if list.words.contains(service) { return mode }
    }

    let host = PAMHost.named(service)
    guard let defaultMode = host.defaultMode else { return adopted(service, in: settings) }
    // Leaving the service out of the list of its former mode is how version 0.1 turned it off.
    if host.formerMode?.serviceList(in: settings) != nil { return nil }
    if defaultMode.serviceList(in: settings) == nil { return defaultMode }
    // The service was left out of the list of its default mode. Version 0.1 had no list for polkit.
    if defaultMode == .polkit { return nil }
    // If version 0.1 gave the service another mode, a list from that time leaves it out without meaning to turn
    // it off. It then keeps that mode.
    return host.formerMode
  }

  private static func adopted(_ service: [UInt8], in settings: [SettingsLine]) -> PromptMode? {
    allCases.first { mode in
      settings.contains { mode.isAdopted(by: $0) && $0.words.contains(service) }
    }
  }

  package func isAdopted(by line: SettingsLine) -> Bool {
    guard let adoptedKey else { return false }
    return line.key.elementsEqual(adoptedKey.utf8)
  }

  private func serviceList(in settings: [SettingsLine]) -> SettingsLine? {
    settings.last { $0.key.elementsEqual(key.utf8) }
  }
}
