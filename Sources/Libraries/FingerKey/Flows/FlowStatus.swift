/// What a settings screen shows for a flow.
public struct FlowStatus: Equatable, Sendable {
  public enum State: Sendable {
    /// Hide the switch or grey it out: there is no reader or no service, or the finger is not allowed here.
    case unavailable
    /// There is a reader, but no finger. Lead to enrollment.
    case notEnrolled
    /// It is off, and can be turned on.
    case ready
    case enabled
  }

  public let state: State
  /// Why it cannot be turned on, or why it turned itself off.
  public let message: String?
  /// The flow's credential, unless it was revoked. It outlasts an unplugged reader.
  public let credential: Credential?
  /// Who last signed in to the app, by any means.
  public let lastAccount: String?
}
