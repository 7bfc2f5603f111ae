@_exported import FingerKeyCore
import FingerKeyMessages

/// A fingerprint reader, as fprintd listed it. If fprintd restarts, the reader is found again by its name.
public struct Reader: Hashable, Sendable {
  /// The driver's name for the model, safe to print.
  public let name: String
  /// Whether the finger is drawn across it, rather than pressed on it.
  public let isSwipe: Bool
  /// The path means something only to the fprintd process that gave it.
  let path: String
  let owner: String
  /// Tells readers of one name apart.
  let ordinal: Int

  /// What to do, with `finger` or with any enrolled one.
  package func instruction(for finger: Finger?) -> String {
    if isSwipe { return (finger?.messages.swipe ?? ReaderMessage.swipeEnrolledFinger).text }
    return (finger?.messages.touch ?? ReaderMessage.touchWithEnrolledFinger).text
  }

  package var instructionToRepeat: String { isSwipe ? ReaderMessage.swipeAgain.text : ReaderMessage.touchAgain.text }
}

/// A scan that could not be used. It is no miss: the reader is still waiting.
public enum ScanHint: Sendable {
  case tryAgain, swipeTooShort, notCentered, liftAndRetry, tooFast

  public var message: String { detail.text }

  package var detail: Message {
    switch self {
    case .tryAgain: ReaderMessage.tryAgain
    case .swipeTooShort: ReaderMessage.swipeTooShort
    case .notCentered: ReaderMessage.notCentered
    case .liftAndRetry: ReaderMessage.liftAndRetry
    case .tooFast: ReaderMessage.tooFast
    }
  }

  /// A status that is not final is a hint even if we do not know it.
  init(status: String) {
    switch status.drop(while: { $0 != "-" }) {
    case "-swipe-too-short": self = .swipeTooShort
    case "-finger-not-centered": self = .notCentered
    case "-remove-and-retry": self = .liftAndRetry
    case "-too-fast": self = .tooFast
    default: self = .tryAgain
    }
  }
}

public enum VerifyProgress: Equatable, Sendable {
  /// The reader is armed. If a finger is named, it will accept no other.
  case waiting(for: Finger?)
  case retry(ScanHint)
}

public enum VerifyResult: Sendable {
  case match, noMatch
}

public enum EnrollProgress: Equatable, Sendable {
  /// The reader waits for a touch, with `done` of `stages` behind it. The first has `done` zero.
  case waiting(done: Int, stages: Int)
  case retry(ScanHint)
}

/// A user's prints on one reader.
package struct ReaderPrints: Sendable {
  package let reader: Reader
  package var fingers: [Finger] = []
  /// Prints under a name that is not one of the ten, such as one that Windows has enrolled. Safe to print.
  package var otherNames: [String] = []

  package init(reader: Reader) { self.reader = reader }

  package var count: Int { fingers.count + otherNames.count }
  package var isEmpty: Bool { count == 0 }
  /// As they are typed on a command line.
  package var shortNames: [String] { fingers.map(\.shortName) + otherNames }
}

extension [ReaderPrints] {
  /// Each finger once, in fprintd's order, and then the other names.
  package var shortNames: [String] {
    Set(flatMap(\.fingers)).sorted().map(\.shortName) + Set(flatMap(\.otherNames)).sorted()
  }
}
