import FingerKey

/// The top of the settings window: the switch, and what stands in the finger's way.
package struct Overview: Equatable, Sendable {
  /// The one button that mends a problem.
  package enum Remedy: Equatable, Sendable {
    case unlock, enable, retry
  }

  package struct Problem: Equatable, Sendable {
    package let title: String
    package let detail: String
    package let remedy: Remedy?
  }

  package private(set) var isOn: Bool = false
  package private(set) var canSwitch: Bool = false
  package private(set) var subtitle: String = "Not available"
  package private(set) var problem: Problem?

  /// For when the service gave no status.
  package init(failure: Refusal) {
    problem = Problem(title: "The Status Cannot Be Read", detail: failure.message, remedy: .retry)
  }

  /// `isSetUp` says whether PAM uses the module.
  package init(_ status: Status, isSetUp: Bool) {
    isOn = status.signIn == .on
    // Turning it off needs no reader.
    canSwitch = isOn || (status.enableBlocker == nil && status.support != .noReader)
    subtitle =
      switch status.support {
      case .noReader: "Not available on this device"
      case .notEnrolled where !isOn: "Turn it on to add your first finger"
      default: "Use a finger for sudo, the login and the lock screen"
      }
    problem = Self.problem(in: status) ?? (isOn && !isSetUp ? Self.notSetUp : nil)
  }

  private static let notSetUp: Problem = Problem(
    title: "One Step Is Left", detail: "Run “sudo fingerkey setup” in a terminal, so that prompts ask for a finger.",
    remedy: nil)

  private static func problem(in status: Status) -> Problem? {
    if let frozen = status.frozen {
      return Problem(title: "Fingerprint Cannot Be Used Now", detail: frozen.message, remedy: .retry)
    }
    if let enableBlocker = status.enableBlocker {
      return Problem(
        title: "Fingerprint Cannot Be Used", detail: status.settingsError ?? enableBlocker.message, remedy: nil)
    }
    let obstacle = status.obstacle
    if status.signIn == .revoked {
      let remedy: Remedy? = status.support == .noReader ? nil : .enable
      return Problem(title: "Sign-In Was Turned Off", detail: obstacle?.desktopMessage ?? "", remedy: remedy)
    }
    if let obstacle, obstacle.reason.isLiftedByPassword {
      return Problem(title: obstacle.reason.blockHeading, detail: obstacle.desktopMessage, remedy: .unlock)
    }
    // With sign-in off, the obstacle is only that. Apps may be blocked all the same.
    if status.needsPassword {
      return Problem(
        title: "Your Password Is Needed", detail: "Give it once to use your finger again.", remedy: .unlock)
    }
    guard let obstacle, ![.notEnabled, .noReader, .notEnrolled].contains(obstacle.reason) else { return nil }
    return Problem(title: "Fingerprint Cannot Be Used Now", detail: obstacle.desktopMessage, remedy: nil)
  }
}
