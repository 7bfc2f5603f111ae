import FingerKeyMessages

/// One entry of the doctor's report.
struct Finding: Equatable {
  /// The raw value is the name in JSON.
  enum Severity: String {
    case ok
    /// The user should know this, although the finger may work as it should.
    case warning
    /// The finger does not work, or works where it must not.
    case problem
  }

  static let slowAccountLookup: Finding = .problem(
    "slow-lookup",
    DoctorMessage.slowAccountLookup,
    fix: DoctorFixMessage.checkAccountSources)

  let level: Severity
  /// The name of the finding for programs, and in docs/troubleshooting.md.
  let code: String
  let message: String
  let fix: String?

  static func ok(_ code: String, _ message: Message) -> Finding {
    Finding(level: .ok, code: code, message: message.text, fix: nil)
  }

  static func warning(_ code: String, _ message: Message, fix: Message) -> Finding {
    Finding(level: .warning, code: code, message: message.text, fix: fix.text)
  }

  static func problem(_ code: String, _ message: Message, fix: Message) -> Finding {
    problem(code, text: message.text, fix: fix)
  }

  /// Creates a problem whose description comes from the service.
  static func problem(_ code: String, text: String, fix: Message) -> Finding {
    Finding(level: .problem, code: code, message: text, fix: fix.text)
  }
}
