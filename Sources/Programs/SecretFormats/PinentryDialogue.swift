import FingerKeyCore
import FingerKeyMessages

/// Follows what gpg-agent tells a pinentry, and decides when a passphrase may be released, stored or erased.
package struct PinentryDialogue {
  /// A question for the passphrase of an existing key, from a known process.
  package struct Question: Equatable, Sendable {
    package let key: Keygrip
    package let clientPID: Int32
    /// The key's user id, or else its keygrip. It is safe to print.
    package let keyName: String
  }

  private enum Answer {
    case released(Keygrip)
    case typed(Secret)
  }

  /// What gpg-agent has said about one passphrase, and what it was given.
  private struct Exchange {
    var key: Keygrip?
    var userID: String?
    var isNewPassphrase: Bool = false
    var hasWarning: Bool = false
    var hasError: Bool = false
    var answerCount: Int = 0
    /// The latest answer, unless gpg-agent has rejected it.
    var answer: Answer?
  }

  /// gpg-agent gives up after this many answers, and does not say that the last one was wrong.
  private static let agentTries: Int = 3
  /// The most bytes of a user id that are kept, so that a sentence with it is a valid reason for a prompt.
  private static let userIDLimit: Int = 60

  /// The terminal of gpg-agent's client.
  package private(set) var terminalPath: String?
  private var allowsCache: Bool = false
  private var clientPID: Int32?
  private var exchange: Exchange = Exchange()

  package init() {}

  /// The question, if a stored passphrase may answer it. Only the first try is answered that way.
  package var questionForStoredPassphrase: Question? {
    if exchange.hasError { return nil }
    if exchange.answerCount > 0 { return nil }
    return question
  }

  /// The typed passphrase that gpg-agent has accepted. Read this only after `BYE`: until then it may still object.
  package var acceptedPassphrase: (question: Question, passphrase: Secret)? {
    guard let question else { return nil }
    guard case .typed(let passphrase) = exchange.answer else { return nil }
    guard exchange.answerCount < Self.agentTries else { return nil }
    return (question, passphrase)
  }

  private var question: Question? {
    guard allowsCache else { return nil }
    if exchange.isNewPassphrase { return nil }
    // Only the real pinentry shows it.
    if exchange.hasWarning { return nil }
    guard let key = exchange.key else { return nil }
    // Without the client, the service could not tell whether the request comes from someone at the machine.
    guard let clientPID else { return nil }
    return Question(key: key, clientPID: clientPID, keyName: exchange.userID ?? key.digits)
  }

  /// Takes note of a command, and returns the key whose stored passphrase has to be erased because of it.
  package mutating func receive(_ command: AssuanLine) -> Keygrip? {
    switch command.keyword {
    case .option:
      setOption(command.argument.revealText())
    case .reset:
      exchange = Exchange()
    case .setKeyInfo:
      exchange.key = Keygrip(keyInfo: command.argument.revealText())
      exchange.answer = nil
    case .setDescription:
      exchange.userID = Self.userID(in: command.argument)
      exchange.hasWarning = Self.beginsWithWarning(command.argument)
    case .setRepeat:
      exchange.isNewPassphrase = true
    case .setError:
      return rejectAnswer()
    case .clearPassphrase:
      exchange.answer = nil
      return Keygrip(keyInfo: command.argument.revealText())
    case .ok, .error, .status, .data, .inquire, .end, .cancel, .bye, .getPIN, nil:
      break
    }
    return nil
  }

  package mutating func recordRelease(for question: Question) {
    exchange.answerCount += 1
    exchange.answer = .released(question.key)
  }

  /// Records the real pinentry's answer to `GETPIN`. It is nil if nothing was typed.
  package mutating func recordTyped(_ passphrase: Secret?) {
    exchange.answerCount += 1
    exchange.answer = nil
    if let passphrase, !passphrase.isEmpty {
      exchange.answer = .typed(passphrase)
    }
  }

  private mutating func rejectAnswer() -> Keygrip? {
    let rejected = exchange.answer
    exchange.answer = nil
    exchange.hasError = true
    guard case .released(let key) = rejected else { return nil }
    return key
  }

  private mutating func setOption(_ option: String) {
    let name = option.prefix { $0 != "=" }
    let value = option.dropFirst(name.count + 1)
    switch name {
    case "allow-external-password-cache":
      allowsCache = true
    case "ttyname":
      terminalPath = String(value)
    case "owner":
      // The value is "PID HOST" or "PID/UID HOST".
      let pid = Int32(value.prefix { $0 != "/" && $0 != " " }) ?? 0
      clientPID = pid > 0 ? pid : nil
    default:
      break
    }
  }

  /// gpg-agent puts a translated line and an empty one before a request that comes from a remote site.
  private static func beginsWithWarning(_ description: Secret) -> Bool {
    let afterFirstLine = description.unprotectedBytes.drop { $0 != ASCII.lineFeed }
    return afterFirstLine.starts(with: [ASCII.lineFeed, ASCII.lineFeed])
  }

  /// gpg puts the user id in quotes, on a line of its own.
  private static func userID(in description: Secret) -> String? {
    let lines = description.split(atEach: ASCII.lineFeed)
    guard let quoted = lines.first(where: { $0.byte(at: 0) == ASCII.doubleQuote }) else { return nil }
    let end = min(quoted.count - 1, 1 + userIDLimit)
    guard end > 1 else { return nil }
    return quoted.part(1..<end).revealText().printable
  }
}
