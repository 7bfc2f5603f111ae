import FingerKeyMessages

/// A request that was not granted: a reason for programs, and a message for the user.
public struct Refusal: Error, Equatable, Sendable, CustomStringConvertible {
  /// Why the request was refused. Programs branch on this, and never on the message.
  public let reason: Reason
  /// The cause and the next step, ready to show. It contains no secret and no control character.
  ///
  /// It is translated if the program has set a locale for which fingerkey has a translation.
  public let message: String
  /// The catalogue's entries for `message`. It is empty if the text came from an app or from an older service.
  package let details: [Message]

  /// Creates a refusal with your own text. Control characters in the text are replaced.
  ///
  /// - Parameters:
  ///   - reason: Why the request was refused.
  ///   - message: The cause and the next step. Do not put a secret in it.
  public init(_ reason: Reason, _ message: String) {
    self.reason = reason
    self.message = message.printable
    details = []
  }

  /// Creates a refusal with the standard text for `reason`.
  ///
  /// - Parameters:
  ///   - reason: Why the request was refused.
  ///   - kind: The kind of credential that was asked for. The next step in the text can depend on it.
  public init(_ reason: Reason, of kind: CredentialKind = .signIn) {
    self.init(reason, for: StoredKind(kind))
  }

  package init(_ reason: Reason, for kind: StoredKind) {
    self.init(reason, reason.standardMessage(for: kind))
  }

  package init(_ reason: Reason, _ detail: Message) {
    self.init(reason, details: [detail])
  }

  package init(_ reason: Reason, details: [Message]) {
    self.reason = reason
    self.details = details
    message = details.text.printable
  }

  /// The message for the bus and the journal.
  package var english: String {
    details.isEmpty ? message : details.english.printable
  }

  /// The same text as `message`.
  public var description: String { message }

  /// Two refusals are equal if their reasons and their messages are.
  public static func == (left: Refusal, right: Refusal) -> Bool {
    guard left.reason == right.reason else { return false }
    return left.message == right.message
  }

  /// Whether `detail` is one of this refusal's messages, whatever its arguments are.
  package func has(_ detail: Message) -> Bool {
    details.contains { $0.id == detail.id }
  }
}

extension Refusal {
  package static let screenIsLocked: Refusal = Refusal(
    .notLocal,
    RefusalMessage.screenIsLocked)

  package static let accountHasNoPassword: Refusal = Refusal(
    .notAllowed,
    RefusalMessage.accountHasNoPassword)

  package static let slowAccountLookup: Refusal = Refusal(
    .serviceUnavailable,
    RefusalMessage.slowAccountLookup)

  package static let noSystemPrompt: Refusal = Refusal(
    .notAllowed,
    PasskeyMessage.noPrompt)
}
