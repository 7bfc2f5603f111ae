import FingerKeyMessages

/// One of the ten fingers. The raw value is fprintd's name for it, and the order is fprintd's too.
public enum Finger: String, CaseIterable, Comparable, Sendable {
  /// The left thumb.
  case leftThumb = "left-thumb"
  /// The left index finger.
  case leftIndex = "left-index-finger"
  /// The left middle finger.
  case leftMiddle = "left-middle-finger"
  /// The left ring finger.
  case leftRing = "left-ring-finger"
  /// The left little finger.
  case leftLittle = "left-little-finger"
  /// The right thumb.
  case rightThumb = "right-thumb"
  /// The right index finger.
  case rightIndex = "right-index-finger"
  /// The right middle finger.
  case rightMiddle = "right-middle-finger"
  /// The right ring finger.
  case rightRing = "right-ring-finger"
  /// The right little finger.
  case rightLittle = "right-little-finger"

  /// The order in which fingers are chosen when the user names none.
  package static let defaultOrder: [Finger] = [
    .rightIndex, .leftIndex,
    .rightMiddle, .leftMiddle,
    .rightThumb, .leftThumb,
    .rightRing, .leftRing,
    .rightLittle, .leftLittle,
  ]

  /// Finds the finger for a name as a person types it. The result is nil if no finger has that name.
  ///
  /// - Parameter name: For example `right-index`, `Right Index` or `right-index-finger`, which are the same finger.
  public init?(name: String) {
    var words = name.lowercased().split(whereSeparator: Self.separatesWords)
    if words.last == "finger" {
      words.removeLast()
    }
    let shortName = words.joined(separator: "-")
    if let thumb = Finger(rawValue: shortName) {
      self = thumb
    } else if let finger = Finger(rawValue: shortName + "-finger") {
      self = finger
    } else {
      return nil
    }
  }

  /// The name as it is typed on a command line, such as `right-index`.
  public var shortName: String {
    let words = rawValue.split(separator: "-")
    let handAndFinger = words.prefix(2)
    return handAndFinger.joined(separator: "-")
  }

  /// The name as it is written in a sentence, such as `right index finger`.
  public var spokenName: String {
    messages.name.text
  }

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

  /// fprintd's number for the finger, from 1 to 10. In hexadecimal it names the finger's file in the print store.
  package var number: Int {
    let earlierFingers = Self.allCases.prefix { $0 != self }
    return earlierFingers.count + 1
  }

  /// Sorts fingers in fprintd's order: the left hand first, and each hand from the thumb to the little finger.
  public static func < (left: Finger, right: Finger) -> Bool {
    left.number < right.number
  }

  private static func separatesWords(_ character: Character) -> Bool {
    switch character {
    case "-", "_": true
    default: character.isWhitespace
    }
  }
}
