import FingerKeyMessages

/// One of the ten fingers. The raw value is fprintd's name for it, and the order is fprintd's too.
public enum Finger: String, CaseIterable, Comparable, Sendable {
  case leftThumb = "left-thumb"
  case leftIndex = "left-index-finger"
  case leftMiddle = "left-middle-finger"
  case leftRing = "left-ring-finger"
  case leftLittle = "left-little-finger"
  case rightThumb = "right-thumb"
  case rightIndex = "right-index-finger"
  case rightMiddle = "right-middle-finger"
  case rightRing = "right-ring-finger"
  case rightLittle = "right-little-finger"

  /// The order in which fingers are taken when none is named.
  package static let defaultOrder: [Finger] = [
    .rightIndex, .leftIndex, .rightMiddle, .leftMiddle, .rightThumb, .leftThumb, .rightRing, .leftRing, .rightLittle,
    .leftLittle,
  ]

  /// Reads a name as a person types it: `right-index`, `Right Index` and `right-index-finger` are one finger.
  public init?(name: String) {
    var words = name.lowercased().split { $0 == "-" || $0 == "_" || $0.isWhitespace }
    if words.last == "finger" { words.removeLast() }
    let short = words.joined(separator: "-")
    guard let finger = Finger(rawValue: short) ?? Finger(rawValue: short + "-finger") else { return nil }
    self = finger
  }

  /// As typed on a command line: `right-index`.
  public var shortName: String { rawValue.split(separator: "-").prefix(2).joined(separator: "-") }

  /// As used in a sentence: `right index finger`.
  public var spokenName: String { messages.name.text }

  package var messages: FingerMessage {
    switch self {
    case .leftThumb: .leftThumb
    case .leftIndex: .leftIndex
    case .leftMiddle: .leftMiddle
    case .leftRing: .leftRing
    case .leftLittle: .leftLittle
    case .rightThumb: .rightThumb
    case .rightIndex: .rightIndex
    case .rightMiddle: .rightMiddle
    case .rightRing: .rightRing
    case .rightLittle: .rightLittle
    }
  }

  /// From 1 to 10. In hexadecimal it names the finger's file in fprintd's print store.
  package var number: Int { Self.allCases.prefix { $0 != self }.count + 1 }

  public static func < (left: Finger, right: Finger) -> Bool { left.number < right.number }
}
