import FingerKeyCore
import FingerKeyJSON
import FingerKeyMessages
import FingerKeySettings

extension CommandOption {
  /// The service returns no more events than this.
  private static let largestCount: Int = 1000
  private static let largestSeconds: Int = Int(UInt32.max)
  private static let exampleJSON: String = #"{"role": "admin"}"#

  /// Reads a count, or a time in seconds. Returns nil for `never`, and for a number that is not in range.
  func number(in text: String) -> Int? {
    switch syntax.value {
    case .count:
      return Self.positive(Int(text), atMost: Self.largestCount)
    case .time:
      let seconds = TimeSpan.seconds(in: text, bareUnit: 1)
      return Self.positive(seconds, atMost: Self.largestSeconds)
    case .lifetime:
      let seconds = TimeSpan.seconds(in: text)
      return Self.positive(seconds, atMost: Self.largestSeconds)
    case nil, .user, .text, .account, .json, .action:
      return nil
    }
  }

  /// Throws if `text` is not a valid value for this option.
  func check(_ text: String) throws(Refusal) {
    switch syntax.value {
    case nil:
      throw Refusal(.invalid, UsageMessage.valueNotWanted(flag: flag))
    case .user, .text, .account: try checkLabel(text)
    case .count: try checkCount(text)
    case .time: try checkTime(text)
    case .lifetime: try checkLifetime(text)
    case .action: try checkAction(text)
    case .json: try checkJSON(text)
    }
  }

  private static func positive(_ number: Int?, atMost maximum: Int) -> Int? {
    guard let number else { return nil }
    guard (1...maximum).contains(number) else { return nil }
    return number
  }

  private func checkLabel(_ text: String) throws(Refusal) {
    if text.isEmpty {
      throw Refusal(.invalid, UsageMessage.valueIsEmpty(flag: flag))
    }
    try text.checkAsLabel(.option(flag))
  }

  private func checkCount(_ text: String) throws(Refusal) {
    if number(in: text) != nil { return }
    let message = UsageMessage.valueIsNotCount(
      flag: flag,
      maximum: Self.largestCount,
      typed: text.quoted)
    throw Refusal(.invalid, message)
  }

  private func checkTime(_ text: String) throws(Refusal) {
    if number(in: text) != nil { return }
    let message = UsageMessage.valueIsNotTime(flag: flag, typed: text.quoted)
    throw Refusal(.invalid, message)
  }

  private func checkLifetime(_ text: String) throws(Refusal) {
    if text == OptionValueKind.unlimitedLifetime { return }
    if number(in: text) != nil { return }
    let message = UsageMessage.valueIsNotLifetime(flag: flag, typed: text.quoted)
    throw Refusal(.invalid, message)
  }

  private func checkAction(_ text: String) throws(Refusal) {
    if KeyAction(rawValue: text) != nil { return }
    let message = UsageMessage.valueIsNotAction(flag: flag, typed: text.quoted)
    throw Refusal(.invalid, message)
  }

  /// The messages do not repeat the text, because it is sealed with the token and may be private.
  private func checkJSON(_ text: String) throws(Refusal) {
    if text.utf8.count > Limits.context {
      let message = UsageMessage.valueTooLong(flag: flag, kibibytes: Limits.context / 1024)
      throw Refusal(.tooLarge, message)
    }
    if JSON(validating: text) == nil {
      let message = UsageMessage.valueIsNotJSON(flag: flag, example: Self.exampleJSON)
      throw Refusal(.invalid, message)
    }
  }
}
