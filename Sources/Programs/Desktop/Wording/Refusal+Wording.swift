import FingerKey
import FingerKeyMessages

extension Refusal {
  /// The heading for a refusal that the account password ends.
  package var unlockHeading: Message {
    if reason == .tooManyAttempts {
      return WindowMessage.pausedHeading
    }
    return WindowMessage.lockedHeading
  }

  /// The text to show in a window.
  package var desktopMessage: String {
    causeOnly?.text ?? message
  }

  /// What a list says of a credential that was revoked for this reason.
  var textOfRevocation: String {
    [SettingsWindowMessage.revoked.text, desktopMessage].joined(separator: " ")
  }

  /// What a list says of a lasting credential that is suspended for this reason.
  var textOfSuspension: String {
    [LastingWindowMessage.suspended.text, causeOfSuspension?.text ?? message].joined(separator: " ")
  }

  /// It is nil where no button helps. The service's message then names the next step.
  private var causeOfSuspension: Message? {
    switch reason {
    case .enrollmentChanged: LastingWindowMessage.fingersChanged
    case .passwordChanged: LastingWindowMessage.resetWasForced
    case .idle: LastingWindowMessage.idle
    default: nil
    }
  }

  /// For these reasons the service's message names a command as the next step.
  /// A window has a button for that step, so it shows only the cause.
  private var causeOnly: Message? {
    switch reason {
    case .enrollmentChanged: WindowMessage.enrollmentChanged
    case .passwordChanged: WindowMessage.passwordChanged
    case .expired: WindowMessage.expired
    case .revoked: WindowMessage.revoked
    case .keyLost: WindowMessage.keyLost
    case .lockedOut: WindowMessage.lockedOut
    case .tooManyAttempts: WindowMessage.tooManyAttempts
    case .idle: WindowMessage.idle
    case .notEnrolled: WindowMessage.notEnrolled
    default: nil
    }
  }
}
