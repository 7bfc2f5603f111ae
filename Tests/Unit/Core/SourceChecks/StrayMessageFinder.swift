import FingerKeyCore

/// Finds messages that are written in place, in source code that is not part of the catalogue.
enum StrayMessageFinder {
  /// The literal id of each `Message` and the literal text of each `Refusal` that `source` creates.
  static func texts(in source: String) -> [String] {
    let calls = SourceCall.all(in: SourceScanner.tokens(in: source))
    var texts: [String] = []
    for call in calls {
      let values = call.unlabelledValues
      var suspect: [SourceToken]?
      if call.createsMessage {
        suspect = values.first
      } else if createsRefusal(call) {
        suspect = values.dropFirst().first
      }
      if let suspect, let text = firstText(in: suspect) {
        texts.append(text)
      }
    }
    return texts
  }

  /// Whether a call creates a `Refusal`. If the type is not written, a first argument that is a reason shows it.
  private static func createsRefusal(_ call: SourceCall) -> Bool {
    if call.name == "Refusal" { return true }
    guard call.name == "init" else { return false }
    return Reason.allCases.contains { reason in
      call.unlabelledValues.first == [.symbol("."), .word("\(reason)")]
    }
  }

  /// The first string in an expression that is not empty. One inside brackets is data for another call, and is ignored.
  private static func firstText(in expression: [SourceToken]) -> String? {
    let nonEmptyTokens = expression.filter { $0 != .literal("") }
    return nonEmptyTokens.compactMap(\.stringText).first
  }
}
