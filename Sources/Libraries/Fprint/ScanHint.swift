import FingerKeyMessages

/// Why a touch could not be used. It does not count as a failed scan, and the reader is still waiting.
public enum ScanHint: Sendable {
  /// The reader gave no cause, or one that this library does not know.
  case tryAgain
  /// The finger was not drawn far enough across the reader.
  case swipeTooShort
  /// The finger was not in the middle of the reader.
  case notCentered
  /// The finger must be lifted before the next touch.
  case liftAndRetry
  /// The finger was moved or lifted too quickly.
  case tooFast

  /// One sentence for the user that says what to do.
  public var message: String { detail.text }

  /// The catalogue's entry for `message`.
  package var detail: Message {
    switch self {
    case .tryAgain: ReaderMessage.tryAgain
    case .swipeTooShort: ReaderMessage.swipeTooShort
    case .notCentered: ReaderMessage.notCentered
    case .liftAndRetry: ReaderMessage.liftAndRetry
    case .tooFast: ReaderMessage.tooFast
    }
  }
}
