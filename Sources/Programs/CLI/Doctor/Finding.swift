/// One line of the doctor's report.
struct Finding: Equatable {
  enum Level: String {
    case ok, warning, problem
  }

  let level: Level
  /// Names the case for programs and in docs/troubleshooting.md.
  let code: String
  let message: String
  let fix: String?

  static let slowAccountLookup: Finding = .problem(
    "slow-lookup", "Looking up the account takes too long, as when a directory server is down.",
    fix: "Check the network, and the sources on the `passwd` and `shadow` lines of /etc/nsswitch.conf.")

  static func ok(_ code: String, _ message: String) -> Finding {
    Finding(level: .ok, code: code, message: message, fix: nil)
  }

  /// Worth knowing, though the finger may work as it should.
  static func warning(_ code: String, _ message: String, fix: String) -> Finding {
    Finding(level: .warning, code: code, message: message, fix: fix)
  }

  /// The finger does not work, or works where it must not.
  static func problem(_ code: String, _ message: String, fix: String) -> Finding {
    Finding(level: .problem, code: code, message: message, fix: fix)
  }
}
