import FingerKeyCore
import FingerKeyJSON
import FingerKeyMessages
import FingerKeySettings

/// The option table. The raw value is the name after `--`.
package enum CommandOption: String, CaseIterable, Sendable {
  case json, yes, help, version
  case user, reader, timeout, attempts, reason
  case watch, replace, all, direct, limit
  case account, context, expires, action
  case requireHardware = "require-hardware"
  case undo
  case dryRun = "dry-run"

  /// The raw value is how the help writes it.
  package enum Value: String, Sendable {
    case user = "NAME"
    case text = "TEXT"
    case account = "ID"
    case count = "N"
    case time = "TIME"
    case lifetime = "TIME|never"
    case json = "JSON"
    case action = "ACTION"
  }

  package static let everywhere: [CommandOption] = [.json, .yes, .help, .version]
  static let touch: [CommandOption] = [.reader, .timeout, .attempts, .reason, .user]
  /// The most events that the service gives.
  private static let largestCount: Int = 1000

  package var flag: String { "--" + rawValue }

  package var shortFlag: String? { [.yes: "-y", .help: "-h"][self] }

  /// What it takes, if anything, and a few words on what it does.
  package var syntax: (value: Value?, summary: String) {
    switch self {
    case .json: (nil, "Print one JSON object a line, for refusals too")
    case .yes: (nil, "Answer yes to confirmations")
    case .help: (nil, "Show help")
    case .version: (nil, "Show the version")
    case .user: (.user, "Act on this user's account (as root)")
    case .reader: (.text, "Use the reader whose name contains TEXT")
    case .timeout: (.time, "Wait at most this long for a finger, such as 10s")
    case .attempts: (.count, "Give up after N misses")
    case .reason: (.text, "Say in the prompt why the touch is wanted")
    case .watch: (nil, "Go on, and report readers as they come and go")
    case .replace: (nil, "Delete the finger's old print without asking")
    case .all: (nil, "Delete every finger")
    case .direct: (nil, "Only test the reader: one scan, which is not counted")
    case .limit: (.count, "Show the last N events (50 by default)")
    case .account: (.account, "The app's own name for the user")
    case .context: (.json, "Keep this with the secret, up to 16 KiB")
    case .expires: (.lifetime, "End it sooner than the machine would (12h), or never")
    case .action: (.action, "What the signature is for: sign-in, register or revoke")
    case .undo: (nil, "Put the PAM files back as they were")
    case .dryRun: (nil, "Only show what would change")
    case .requireHardware: (nil, "Refuse unless a TPM will hold the key")
    }
  }

  /// A count, or a time in seconds. Nil for `never` and for anything that is not a number above zero.
  func number(in text: String) -> Int? {
    let number: Int? =
      switch syntax.value {
      case .count: Int(text).flatMap { $0 <= Self.largestCount ? $0 : nil }
      case .time: TimeSpan.seconds(in: text, bareUnit: 1)
      case .lifetime: TimeSpan.seconds(in: text)
      default: nil
      }
    return number.flatMap { (1...Int(UInt32.max)).contains($0) ? $0 : nil }
  }

  func check(_ text: String) throws(Refusal) {
    func need(_ isGood: Bool, _ what: String) throws(Refusal) {
      guard isGood else { throw Refusal(.invalid, "\(flag) takes \(what), not \(text.quoted).") }
    }
    switch syntax.value {
    case nil: throw Refusal(.invalid, "\(flag) takes no value; give it by itself.")
    case .user, .text, .account:
      guard !text.isEmpty else { throw Refusal(.invalid, "The value of \(flag) is empty; give one, or leave it out.") }
      try text.checkAsLabel(.option(flag))
    case .count: try need(number(in: text) != nil, "a whole number from 1 to \(Self.largestCount)")
    case .time: try need(number(in: text) != nil, "a time such as 10s or 2min")
    case .lifetime: try need(text == "never" || number(in: text) != nil, "a time such as 12h or 30d, or `never`")
    case .action: try need(KeyAction(rawValue: text) != nil, "sign-in, register or revoke")
    case .json:
      guard text.utf8.count <= Limits.context else {
        throw Refusal(.tooLarge, "The value of \(flag) is longer than \(Limits.context / 1024) KiB; shorten it.")
      }
      // The text is not repeated: it is sealed with the token.
      guard JSON(validating: text) != nil else {
        throw Refusal(.invalid, #"The value of \#(flag) is not valid JSON; write it like '{"role": "admin"}'."#)
      }
    }
  }
}

extension String {
  /// What the user typed, cut short, for an error message.
  package var quoted: String {
    "\"" + String(UnicodeScalarView(unicodeScalars.prefix(40))).printable + (unicodeScalars.count > 40 ? "...\"" : "\"")
  }
}
