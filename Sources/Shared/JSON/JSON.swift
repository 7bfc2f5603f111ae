import FingerKeyMessages

/// One JSON value as text. It is always valid, on one line, and safe to show in a terminal.
package struct JSON: Equatable, Sendable, ExpressibleByDictionaryLiteral {
  package let text: String

  /// Writes a value, or `null` if there is none.
  package init(_ value: (any JSONValue)?) {
    text = value?.json.text ?? "null"
  }

  /// Writes an object with its members in the order given. A member that is nil is left out.
  package init(members: [(String, (any JSONValue)?)]) {
    var written: [String] = []
    for (key, value) in members {
      guard let value else { continue }
      written.append(key.json.text + ":" + value.json.text)
    }
    let list = written.joined(separator: ",")
    self.init(validText: "{" + list + "}")
  }

  package init(dictionaryLiteral members: (String, (any JSONValue)?)...) {
    self.init(members: members)
  }

  /// Takes JSON from elsewhere, and removes the white space between its tokens.
  /// It fails unless `text` is exactly one valid value.
  package init?(validating text: String) {
    guard let tokens = try? JSONReader.tokens(in: text) else {
      return nil
    }
    let compactText = tokens.map(\.source).joined()
    self.init(validText: compactText)
  }

  /// Escapes the characters that JSON allows but that a terminal would act on.
  /// In valid, compact JSON they can occur only inside a string, where an escape means the same.
  init(validText: String) {
    guard validText.containsControlCharacter else {
      text = validText
      return
    }
    let pieces = validText.unicodeScalars.map(JSONString.escapingControlCharacter)
    text = pieces.joined()
  }

  /// Reads an object whose values are all strings. If a key occurs twice, its last value counts.
  ///
  /// - Returns: The members, or nil if `text` is any other value or is not valid JSON.
  package static func objectOfStrings(in text: String) -> [String: String]? {
    guard let tokens = try? JSONReader.tokens(in: text) else {
      return nil
    }
    guard tokens.first == .beginObject else {
      return nil
    }
    var members: [String: String] = [:]
    var pendingKey: String?
    // The grammar is already checked, so keys and values alternate between the two braces.
    for token in tokens.dropFirst().dropLast() {
      switch token {
      case .colon, .comma:
        continue
      case .string(let source):
        let string = JSONString.decode(source)
        if let key = pendingKey.take() {
          members[key] = string
        } else {
          pendingKey = string
        }
      case .literal, .beginObject, .endObject, .beginArray, .endArray:
        return nil
      }
    }
    return members
  }
}
