/// A piece of Swift source code. Comments and white space have no tokens.
enum SourceToken: Equatable {
  /// A name, a keyword or a number.
  case word(String)
  case symbol(Unicode.Scalar)
  /// A string literal without interpolation. Its text leaves out escape sequences.
  case literal(String)
  /// A string literal with interpolation, and the code inside it.
  case interpolated(String, code: [SourceToken])
  /// The code between two matching brackets.
  case group(opener: Unicode.Scalar, [SourceToken])

  /// The fixed text of either kind of string literal.
  var stringText: String? {
    switch self {
    case .literal(let text), .interpolated(let text, _): text
    case .word, .symbol, .group: nil
    }
  }

  var children: [SourceToken] {
    switch self {
    case .interpolated(_, let tokens), .group(_, let tokens): tokens
    case .word, .symbol, .literal: []
    }
  }
}

extension [SourceToken] {
  /// The text, if these tokens are exactly one string literal without interpolation.
  var singleLiteral: String? {
    guard count == 1, case .literal(let text) = self[0] else { return nil }
    return text
  }

  /// The texts of all string literals without interpolation, at any depth.
  var allLiterals: [String] {
    flatMap { token in
      if case .literal(let text) = token { return [text] }
      return token.children.allLiterals
    }
  }

  /// The items of a list of arguments or elements.
  var commaSeparatedItems: [[SourceToken]] {
    split(separator: .symbol(",")).map { Array($0) }
  }
}
