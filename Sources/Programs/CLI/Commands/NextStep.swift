import FingerKey
import FingerKeyMessages
import Fprint

/// The one thing that the user should do next. The report of `status` ends with it.
enum NextStep {
  case advice(Message)
  /// The message of the status's own obstacle says what to do.
  case obstacle(Refusal)
  /// fprintd or polkitd does not answer, and the message says what to do.
  case frozenProgram(Refusal)

  /// Chooses the step. `readerFault` is the error from fprintd that explains why there is no reader, if there is one.
  static func after(
    _ status: Status,
    readerFault: FprintError?,
    isSetUp: Bool,
    lasting: [LastingCredential] = []
  ) -> NextStep {
    // These would make every later step fail.
    if status.settingsError != nil { return .advice(StatusMessage.correctSettings) }
    if status.user == UserName.root { return .advice(StatusMessage.rootNeverSignsIn) }
    if let frozen = status.frozen { return .frozenProgram(frozen) }
    if let blocker = status.enableBlocker { return .obstacle(blocker) }

    if status.support == .noReader {
      return .advice(readerFault?.detail ?? StatusMessage.plugInReader)
    }
    if !isSetUp, status.support == .notEnrolled || status.signIn == .off {
      return .advice(GuidedSetupMessage.runSetup)
    }
    if status.support == .notEnrolled { return .advice(StatusMessage.enroll) }
    // `enable` also resumes what is suspended.
    if status.signIn == .revoked { return .advice(StatusMessage.enableAgain) }
    if lasting.contains(where: \.needsReview) { return .advice(LastingCommandMessage.runTrust) }
    if lasting.contains(where: \.waitsForTrust) { return .advice(StatusMessage.unlock) }
    if status.signIn == .off { return .advice(StatusMessage.enable) }
    if status.needsPassword { return .advice(StatusMessage.unlock) }
    if let obstacle = status.obstacle { return .obstacle(obstacle) }
    if !isSetUp { return .advice(StatusMessage.setUp) }
    return .advice(StatusMessage.nothingNeeded)
  }

  var text: String {
    switch self {
    case .advice(let message): message.text
    case .obstacle(let refusal): refusal.message
    case .frozenProgram(let refusal): refusal.message
    }
  }

  /// Whether this step already says what the status's obstacle says.
  func repeats(_ obstacle: Refusal) -> Bool {
    switch self {
    case .advice: false
    case .obstacle: true
    // The service also reports a frozen program as an obstacle, with this reason.
    case .frozenProgram: obstacle.reason == .readerError
    }
  }
}
