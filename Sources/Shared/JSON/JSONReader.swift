/// The text is not valid JSON.
struct JSONSyntaxError: Error {}

/// Checks a text against the grammar of JSON (RFC 8259).
///
/// It keeps its own stack and returns a flat list, so no depth of nesting can overflow the thread's stack.
struct JSONReader {
  /// What the grammar allows next.
  private enum ExpectedToken {
    case value
    case firstElementOrEnd
    case key
    case firstKeyOrEnd
    case colon
    case commaOrEnd
    case endOfText
  }

  private var expected: ExpectedToken = .value
  /// The closing token of each array and object that is open. The innermost one is last.
  private var closingTokens: [JSONToken] = []

  /// Returns the tokens of `text`, which must be exactly one value.
  static func tokens(in text: String) throws(JSONSyntaxError) -> [JSONToken] {
    var tokenizer = JSONTokenizer(text)
    var reader = JSONReader()
    var tokens: [JSONToken] = []
    while let token = try tokenizer.takeToken() {
      try reader.accept(token)
      tokens.append(token)
    }
    guard reader.expected == .endOfText else {
      throw JSONSyntaxError()
    }
    return tokens
  }

  private mutating func accept(_ token: JSONToken) throws(JSONSyntaxError) {
    switch expected {
    case .firstElementOrEnd where token == .endArray:
      closeContainer()
    case .firstKeyOrEnd where token == .endObject:
      closeContainer()
    case .commaOrEnd where token == closingTokens.last:
      closeContainer()
    case .value, .firstElementOrEnd:
      try acceptValue(startingWith: token)
    case .key, .firstKeyOrEnd:
      guard case .string = token else { throw JSONSyntaxError() }
      expected = .colon
    case .colon:
      guard token == .colon else { throw JSONSyntaxError() }
      expected = .value
    case .commaOrEnd:
      guard token == .comma else { throw JSONSyntaxError() }
      let isInObject = closingTokens.last == .endObject
      expected = isInObject ? .key : .value
    case .endOfText:
      throw JSONSyntaxError()
    }
  }

  private mutating func acceptValue(startingWith token: JSONToken) throws(JSONSyntaxError) {
    switch token {
    case .beginObject:
      closingTokens.append(.endObject)
      expected = .firstKeyOrEnd
    case .beginArray:
      closingTokens.append(.endArray)
      expected = .firstElementOrEnd
    case .string, .literal:
      finishValue()
    case .endObject, .endArray, .colon, .comma:
      throw JSONSyntaxError()
    }
  }

  private mutating func closeContainer() {
    closingTokens.removeLast()
    finishValue()
  }

  private mutating func finishValue() {
    expected = closingTokens.isEmpty ? .endOfText : .commaOrEnd
  }
}
