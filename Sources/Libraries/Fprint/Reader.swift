@_exported import FingerKeyCore
import FingerKeyMessages

/// A fingerprint reader, as fprintd listed it. If fprintd restarts, the reader is found again by its name.
public struct Reader: Hashable, Sendable {
  /// The driver's name for the model. It is safe to print.
  public let name: String
  /// Whether the finger is drawn across the reader, and not pressed on it.
  public let isSwipe: Bool
  /// The reader's object path. It has a meaning only for the fprintd process `owner`.
  let path: String
  /// The unique bus name of the fprintd process that listed the reader.
  let owner: String
  /// How many readers with the same name were listed before this one.
  let ordinal: Int

  /// The sentence that asks for `finger`, or for any enrolled finger.
  package func instruction(for finger: Finger?) -> String {
    let message: Message
    if isSwipe {
      message = finger?.messages.swipe ?? ReaderMessage.swipeEnrolledFinger
    } else {
      message = finger?.messages.touch ?? ReaderMessage.touchWithEnrolledFinger
    }
    return message.text
  }

  /// The sentence that asks for the same finger again.
  package var instructionToRepeat: String {
    if isSwipe { return ReaderMessage.swipeAgain.text }
    return ReaderMessage.touchAgain.text
  }
}
