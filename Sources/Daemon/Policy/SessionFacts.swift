/// One of logind's sessions.
package struct SessionFacts: Equatable, Sendable {
  package enum LogindState: Sendable {
    /// The session is in front on its seat. One without a seat, such as ssh's, is always active.
    case active
    /// Another session is in front.
    case background
    /// The user has logged out, but some of the session's programs still run.
    case closing
  }

  package let id: String
  package let uid: UInt32
  package var state: LogindState
  /// The screen and keyboard that the session uses, such as `seat0`.
  package var seat: String?
  package var isRemote: Bool = false
  /// Whether the session shows a display manager's login screen.
  package var isGreeter: Bool = false
  /// Whether the session shows a desktop or a greeter, as opposed to a text console.
  package var isGraphical: Bool = false
  /// The PAM service that opened the session.
  package var service: String?

  package init(
    id: String,
    uid: UInt32,
    state: LogindState
  ) {
    self.id = id
    self.uid = uid
    self.state = state
  }
}
