/// The options of `fingerkey-settings`, each of which opens it at one action. The raw value has no dashes in front.
package enum SettingsOption: String, CaseIterable, Sendable {
  case turnOn = "turn-on"
  case resume

  package static let program: String = "fingerkey-settings"

  package var command: String {
    Self.program + " --" + rawValue
  }
}
