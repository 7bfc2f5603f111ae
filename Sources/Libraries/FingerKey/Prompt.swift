@_exported import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeySystem

/// How to ask for a touch.
public struct Prompt: Sendable {
  /// Why the touch is wanted, for the user to read: "Open your notes".
  public var reason: String?
  /// For the whole prompt. It can only shorten the machine's setting.
  public var timeout: Duration?
  /// Give up after this many misses. It can only lower the machine's setting.
  public var attempts: Int?
  /// Use the reader whose name contains this text.
  public var reader: String?
  /// Called on the library's thread, so do not block there.
  public var progress: @Sendable (TouchProgress) -> Void

  public init(
    reason: String?, timeout: Duration? = nil, attempts: Int? = nil, reader: String? = nil,
    progress: @escaping @Sendable (TouchProgress) -> Void = { _ in }
  ) {
    self.reason = reason
    self.timeout = timeout
    self.attempts = attempts
    self.reader = reader
    self.progress = progress
  }

  var options: [String: BusValue?] {
    [
      "reason": reason.map(BusValue.string), "timeout": timeout.map { .count($0.wholeSeconds) },
      "attempts": attempts.map(BusValue.count), "reader": reader.map(BusValue.string),
    ]
  }
}

/// News from a prompt, for display only.
public struct TouchProgress: Equatable, Sendable {
  public enum Kind: String, Sendable {
    /// The reader is armed. It comes again after each miss.
    case waiting
    /// A bad scan, which is no miss.
    case retry
    /// A wrong finger, with tries left.
    case miss
  }

  public let kind: Kind
  /// One sentence for the user.
  public let message: String
  public let triesLeft: Int?
  /// The only finger that the reader will accept, if it is that particular.
  public let finger: Finger?
  /// The system prompt is showing this. If not, showing it is up to the app.
  public let isOnDesktop: Bool

  package init?(event: String, _ details: BusDictionary) {
    guard let kind = Kind(rawValue: event) else { return nil }
    self.kind = kind
    message = details["message"]?.string?.printable ?? ""
    isOnDesktop = details["on-desktop"]?.bool ?? false
    triesLeft = details["tries-left"]?.integer
    finger = details["finger"]?.string.flatMap(Finger.init(rawValue:))
  }
}

extension Duration {
  /// Rounded up, so that a short time is not taken for none.
  var wholeSeconds: Int { Int((microseconds + 999_999) / 1_000_000) }
}
