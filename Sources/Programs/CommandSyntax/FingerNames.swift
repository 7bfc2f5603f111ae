import FingerKeyCore
import FingerKeyMessages

/// Reads the names of fingers on a command line.
enum FingerNames {
  /// A name that was typed without quotes, such as `right index finger`, arrives as up to this many words.
  private static let mostWordsInName: Int = 3
  private static let hands: [String] = ["left", "right"]

  /// Returns the named fingers in the order given, each once.
  static func parse(_ words: [String]) throws(Refusal) -> [Finger] {
    var rest = words[...]
    var fingers: [Finger] = []
    while !rest.isEmpty {
      guard let finger = takeFinger(from: &rest) else {
        throw unknownFinger(atStartOf: rest)
      }
      if !fingers.contains(finger) {
        fingers.append(finger)
      }
    }
    return fingers
  }

  /// Removes the longest name with which `words` begin, and returns its finger.
  private static func takeFinger(from words: inout ArraySlice<String>) -> Finger? {
    for count in (1...mostWordsInName).reversed() {
      let name = words.prefix(count).joined(separator: " ")
      if let finger = Finger(name: name) {
        words = words.dropFirst(count)
        return finger
      }
    }
    return nil
  }

  private static func unknownFinger(atStartOf words: ArraySlice<String>) -> Refusal {
    var typed = words.first ?? ""
    if hands.contains(typed.lowercased()) {
      typed = words.prefix(2).joined(separator: "-")
    }
    var shortName = typed
    if typed.lowercased().hasSuffix("finger") {
      shortName = String(typed.dropLast("-finger".count))
    }
    let nearest = shortName.suggestion(from: Finger.allCases.map(\.shortName))
    let message = UsageMessage.unknownFinger(typed: typed.quoted, nearest: nearest)
    return Refusal(.invalid, details: [message, HelpMessage.fingerNames])
  }
}
