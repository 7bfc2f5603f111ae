import FingerKeyMessages

/// One JSON value as text: always valid, on one line, and safe to show in a terminal.
package struct JSON: Equatable, Sendable, ExpressibleByDictionaryLiteral {
  package let text: String

  package init(_ value: (any JSONValue)?) { text = value?.json.text ?? "null" }

  /// An object, in the order given. A member that is nil is left out.
  package init(members: [(String, (any JSONValue)?)]) {
    let pairs = members.compactMap { key, value in value.map { key.json.text + ":" + $0.json.text } }
    self.init(trusting: "{" + pairs.joined(separator: ",") + "}")
  }

  package init(dictionaryLiteral members: (String, (any JSONValue)?)...) { self.init(members: members) }

  /// Someone else's JSON, less the white space between its parts. Nil unless it is exactly one value.
  package init?(validating text: String) {
    var scanner = JSONScanner(text)
    guard let compact = scanner.compacted() else { return nil }
    self.init(trusting: compact)
  }

  /// Escapes what JSON allows but a terminal would act on. In valid JSON that can stand only inside a string.
  fileprivate init(trusting text: String) {
    self.text = text.printable == text ? text : text.unicodeScalars.map(Self.escapingControl).joined()
  }

  private static func escapingControl(_ scalar: Unicode.Scalar) -> String {
    let plain = String(scalar)
    return plain.printable == plain
      ? plain : plain.utf16.map { "\\u" + String(0x10000 + Int($0), radix: 16).dropFirst() }.joined()
  }
}

/// What can be written as JSON.
package protocol JSONValue {
  var json: JSON { get }
}

extension JSON: JSONValue {
  package var json: JSON { self }
}

extension String: JSONValue {
  package var json: JSON {
    let escapes: [Unicode.Scalar: String] = ["\"": "\\\"", "\\": "\\\\", "\n": "\\n"]
    return JSON(trusting: "\"" + unicodeScalars.map { escapes[$0] ?? String($0) }.joined() + "\"")
  }
}

extension Int: JSONValue {
  package var json: JSON { JSON(trusting: description) }
}

extension Double: JSONValue {
  package var json: JSON { JSON(trusting: isFinite ? description : "null") }
}

extension Bool: JSONValue {
  package var json: JSON { JSON(trusting: description) }
}

extension Array: JSONValue where Element: JSONValue {
  package var json: JSON { JSON(trusting: "[" + map(\.json.text).joined(separator: ",") + "]") }
}
