import FingerKey
import FingerKeyMessages

/// The top of the settings window: the switch, and what prevents the use of a finger.
package struct Overview: Equatable, Sendable {
  package let isOn: Bool
  package let canSwitch: Bool
  package let subtitle: String
  package let problem: SettingsProblem?
  /// It is shown beside `problem`, because the user may want to resume and to leave sign-in off.
  package let suspension: SettingsProblem?

  /// Describes a service that gave no status.
  package init(failure: Refusal) {
    isOn = false
    canSwitch = false
    subtitle = SettingsWindowMessage.notAvailable.text
    problem = SettingsProblem(
      title: SettingsWindowMessage.statusUnreadableTitle,
      detail: failure.message,
      remedy: .retry)
    suspension = nil
  }

  /// `isSetUp` says whether PAM uses the module.
  package init(_ status: Status, isSetUp: Bool, lasting: [LastingCredential] = []) {
    isOn = status.signIn == .on
    canSwitch = Self.canSwitch(in: status)
    subtitle = Self.subtitle(for: status).text
    problem = SettingsProblem.first(in: status, isSetUp: isSetUp)
    suspension = SettingsProblem.suspension(among: lasting, in: status)
  }

  private static func canSwitch(in status: Status) -> Bool {
    // Turning sign-in off needs no reader.
    if status.signIn == .on { return true }
    if status.enableBlocker != nil { return false }
    return status.support != .noReader
  }

  private static func subtitle(for status: Status) -> Message {
    switch status.support {
    case .noReader:
      FlowMessage.noReader
    case .notEnrolled where status.signIn != .on:
      SettingsWindowMessage.turnOnToAddFinger
    case .notEnrolled, .ready, nil:
      SettingsWindowMessage.signInPurpose
    }
  }
}
