import FingerKey
import FingerKeyMessages
import FingerKeyWording

/// Why the user reviews the fingers, gives the account password and touches the reader.
enum TrustPurpose: Sendable {
  /// Turns sign-in on, and also resumes what is suspended.
  case enableSignIn
  /// Does the same, and then goes on to the guided setup's test.
  case setUp
  /// Resumes what is suspended, and leaves sign-in as it is.
  case resume

  /// What a new finger would make necessary.
  static func afterNewFinger(in model: SettingsModel) -> TrustPurpose? {
    if model.status.signIn == .on { return .enableSignIn }
    let needsResuming = model.lastingCredentials.contains { $0.trustsFingers || $0.needsReview }
    return needsResuming ? .resume : nil
  }

  func isNeeded(in model: SettingsModel) -> Bool {
    switch self {
    case .enableSignIn, .setUp: model.status.signIn != .on
    case .resume: model.lastingCredentials.contains(where: \.needsReview)
    }
  }

  var heading: Message {
    switch self {
    case .enableSignIn, .setUp: WindowMessage.turnOnHeading
    case .resume: LastingWindowMessage.resumeHeading
    }
  }

  var failureHeading: Message {
    switch self {
    case .enableSignIn, .setUp: SettingsDialogMessage.stillOffHeading
    case .resume: LastingWindowMessage.stillSuspendedHeading
    }
  }

  func captionOfFingers(of user: String) -> Message {
    switch self {
    case .enableSignIn, .setUp: SettingsDialogMessage.trustedFingers(user: user)
    case .resume: LastingWindowMessage.fingersToTrust
    }
  }

  var captionOfResumedCredentials: Message {
    switch self {
    case .enableSignIn, .setUp: LastingWindowMessage.fingersWillAlsoOpen
    case .resume: LastingWindowMessage.fingersWillOpen
    }
  }
}
