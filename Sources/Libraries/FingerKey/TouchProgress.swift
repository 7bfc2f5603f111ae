import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol

/// An event of a prompt. It is for display only: the outcome is what the call returns or throws.
public struct TouchProgress: Equatable, Sendable {
  /// What has happened at the reader.
  public enum Kind: String, Sendable {
    /// The reader is armed. This event comes again after each miss.
    case waiting
    /// A scan could not be used. It does not count as a failed attempt.
    case retry
    /// The finger was wrong, and there are tries left.
    case miss
  }

  /// What has happened at the reader.
  public let kind: Kind
  /// One sentence for the user.
  public let message: String
  /// How many more misses end the prompt. A `retry` does not say.
  public let triesLeft: Int?
  /// The only finger that the reader will accept, if it accepts only one.
  public let finger: Finger?
  /// Whether the system prompt shows this event. If it does not, the app should show it.
  public let isOnDesktop: Bool
  /// The catalogue's entries for `message`. It is empty if the service did not send them.
  package let details: [Message]

  /// Fails for an event that is not about the reader.
  package init?(event: String, _ details: BusDictionary) {
    guard let event = EventName(rawValue: event) else { return nil }
    self.init(ProgressPayload(event: event, details))
  }

  /// Fails for an event that is not about the reader.
  package init?(_ payload: ProgressPayload) {
    switch payload.event {
    case .waiting: kind = .waiting
    case .retry: kind = .retry
    case .miss: kind = .miss
    case .accepted, .interrupted, .resting, .refused, .opened, .closed: return nil
    }
    message = payload.text?.text ?? ""
    details = payload.text?.messages ?? []
    triesLeft = payload.triesLeft
    finger = payload.finger
    isOnDesktop = payload.isOnDesktop ?? false
  }

  /// Two events are equal if their public properties are.
  public static func == (left: TouchProgress, right: TouchProgress) -> Bool {
    guard left.kind == right.kind else { return false }
    guard left.message == right.message else { return false }
    guard left.triesLeft == right.triesLeft else { return false }
    guard left.finger == right.finger else { return false }
    return left.isOnDesktop == right.isOnDesktop
  }
}
