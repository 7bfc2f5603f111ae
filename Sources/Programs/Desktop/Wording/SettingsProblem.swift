import FingerKey
import FingerKeyMessages

/// What prevents the use of a finger, as the settings window shows it.
package struct SettingsProblem: Equatable, Sendable {
  /// The one button that fixes a problem.
  package enum Remedy: Equatable, Sendable {
    case unlock
    case enable
    case resume
    case retry
    case setUp
  }

  /// The switch and the list of fingers already show these obstacles.
  private static let ordinaryObstacles: [Reason] = [.notEnabled, .noReader, .notEnrolled]

  package let title: Message
  package let detail: String
  package let remedy: Remedy?

  /// Returns the most important problem, if there is any.
  static func first(in status: Status, isSetUp: Bool) -> SettingsProblem? {
    if let problem = reported(in: status) {
      return problem
    }
    if isSetUp { return nil }
    if status.signIn == .on {
      return SettingsProblem(
        title: SettingsWindowMessage.notSetUpTitle,
        detail: SettingsWindowMessage.notSetUpDetail.text,
        remedy: .setUp)
    }
    return SettingsProblem(
      title: SetupWindowMessage.offerTitle,
      detail: SetupWindowMessage.offerDetail.text,
      remedy: .setUp)
  }

  /// Returns the problem of the credentials that wait for the fingers to be trusted, if there are any.
  static func suspension(among credentials: [LastingCredential], in status: Status) -> SettingsProblem? {
    let waiting = credentials.filter(\.needsReview)
    if waiting.isEmpty { return nil }
    var sentences = waiting.of(.passkeys).map { PasskeyWindowMessage.suspendedDetail(count: $0.count) }
    let otherCount = waiting.count { $0.kind != .passkeys }
    if otherCount > 0 {
      sentences.append(LastingWindowMessage.suspendedDetail(count: otherCount))
    }
    return SettingsProblem(
      title: LastingWindowMessage.suspendedTitle,
      detail: sentences.text,
      remedy: canResume(in: status) ? .resume : nil)
  }

  private static func canResume(in status: Status) -> Bool {
    if status.frozen != nil { return false }
    if status.support == .noReader { return false }
    guard let blocker = status.enableBlocker else { return true }
    // An account that may not sign in with a finger, such as one from a directory, can still have SSH keys.
    return blocker.reason == .notAllowed
  }

  private static func reported(in status: Status) -> SettingsProblem? {
    if let frozen = status.frozen {
      return SettingsProblem(
        title: SettingsWindowMessage.unusableNowTitle,
        detail: frozen.message,
        remedy: .retry)
    }
    if let blocker = status.enableBlocker {
      return SettingsProblem(
        title: SettingsWindowMessage.unusableTitle,
        detail: status.settingsError ?? blocker.message,
        remedy: nil)
    }
    if status.signIn == .revoked {
      let hasReader = status.support != .noReader
      return SettingsProblem(
        title: SettingsWindowMessage.turnedOffTitle,
        detail: status.obstacle?.desktopMessage ?? "",
        remedy: hasReader ? .enable : nil)
    }
    if let obstacle = status.obstacle, obstacle.reason.isLiftedByPassword {
      return SettingsProblem(
        title: obstacle.unlockHeading,
        detail: obstacle.desktopMessage,
        remedy: .unlock)
    }
    // While sign-in is off, the obstacle says only that. The finger may still be blocked for apps.
    if status.needsPassword {
      return SettingsProblem(
        title: SettingsWindowMessage.passwordNeededTitle,
        detail: SettingsWindowMessage.passwordNeededDetail.text,
        remedy: .unlock)
    }
    if let obstacle = status.obstacle, !ordinaryObstacles.contains(obstacle.reason) {
      return SettingsProblem(
        title: SettingsWindowMessage.unusableNowTitle,
        detail: obstacle.desktopMessage,
        remedy: nil)
    }
    return nil
  }
}
