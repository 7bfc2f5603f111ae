/// What a settings screen shows for a flow.
public struct FlowStatus: Equatable, Sendable {
  /// Whether the finger is on for the app, or could be turned on.
  public enum State: Sendable {
    /// There is no reader or no service, or the finger is not allowed here. Hide or disable the switch.
    case unavailable
    /// There is a reader, but no enrolled finger. Lead the user to enrollment.
    case notEnrolled
    /// The finger is off, and can be turned on.
    case ready
    /// The finger is on.
    case enabled
  }

  /// Whether the finger is on for the app, or could be turned on.
  public let state: State
  /// Why the finger cannot be turned on, or why it was turned off.
  public let message: String?
  /// The flow's credential, unless it was revoked. It is still reported while the reader is unplugged.
  public let credential: Credential?
  /// The account that last signed in to the app, by any means.
  public let lastAccount: String?
}
