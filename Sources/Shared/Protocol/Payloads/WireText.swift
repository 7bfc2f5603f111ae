import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages

/// A text for a person as it travels on the bus: in English, with the identities of its sentences.
package struct WireText: Equatable, Sendable {
  package let english: String
  /// The catalogue's entries for `english`. It is empty if they are not known.
  package let messages: [Message]

  package init(_ message: Message) {
    english = message.english
    messages = [message]
  }

  package init(_ sentences: [Message]) {
    english = sentences.english
    messages = sentences
  }

  package init(_ refusal: Refusal) {
    english = refusal.english
    messages = refusal.details
  }

  /// A text that was received. The English text decides: `candidates` are kept only if they render
  /// to exactly that text, because they could belong to another call.
  package init(english: String, candidates: [Message]) {
    let isSameText = candidates.english.utf8.elementsEqual(english.printable.utf8)
    self.english = english
    messages = isSameText ? candidates : []
  }

  /// The text in the user's language, if its sentences are known. It is safe to print.
  package var text: String {
    messages.isEmpty ? english.printable : messages.text.printable
  }

  /// A refusal that has this text as its message.
  package func refusal(_ reason: Reason) -> Refusal {
    if messages.isEmpty {
      return Refusal(reason, english)
    }
    return Refusal(reason, details: messages)
  }
}

/// The two keys under which one `WireText` travels.
struct WireTextKeys {
  let english: ResultKey
  let messages: ResultKey

  static let message: WireTextKeys = WireTextKeys(
    english: .message,
    messages: .messages)
  static let frozen: WireTextKeys = WireTextKeys(
    english: .frozen,
    messages: .frozenMessages)
  static let notice: WireTextKeys = WireTextKeys(
    english: .notice,
    messages: .noticeMessages)
  static let printStoreError: WireTextKeys = WireTextKeys(
    english: .printStoreError,
    messages: .printStoreErrorMessages)
  static let request: WireTextKeys = WireTextKeys(
    english: .request,
    messages: .requestMessages)
  static let settingsError: WireTextKeys = WireTextKeys(
    english: .settingsError,
    messages: .settingsErrorMessages)
  static let tpmError: WireTextKeys = WireTextKeys(
    english: .tpmError,
    messages: .tpmErrorMessages)
}

extension BusDictionary {
  func text(_ keys: WireTextKeys) -> WireText? {
    guard let english = self[keys.english]?.string else { return nil }
    let candidates = [Message](busValue: self[keys.messages])
    return WireText(english: english, candidates: candidates)
  }

  mutating func setText(_ text: WireText?, _ keys: WireTextKeys) {
    guard let text else { return }
    self[keys.english] = .string(text.english)
    if !text.messages.isEmpty {
      self[keys.messages] = text.messages.busValue
    }
  }

  /// The refusal whose reason stands under `reasonKey`, and whose text stands under `message`.
  func refusal(reasonKey: ResultKey) -> Refusal? {
    guard let name = self[reasonKey]?.string else { return nil }
    // A reason that this version does not know is still a refusal.
    let reason = Reason(rawValue: name) ?? .serviceUnavailable
    return text(.message)?.refusal(reason) ?? Refusal(reason)
  }

  mutating func setRefusal(_ refusal: Refusal?, reasonKey: ResultKey) {
    guard let refusal else { return }
    self[reasonKey] = .name(refusal.reason)
    setText(WireText(refusal), .message)
  }
}
