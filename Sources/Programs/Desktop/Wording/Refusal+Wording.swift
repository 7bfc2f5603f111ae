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
