/// The variables of a hyprlang configuration. `$name` stands for one of them, or for an environment variable.
struct HyprlangVariables {
  private static let longestName: Int = 64
  /// A longer value is cut off. No switch, service name or path that matters here is that long.
  private static let longestValue: Int = 1024
  /// A value can name a variable that is defined only later, so replacing is repeated.
  private static let mostRounds: Int = 4

  private let environment: (String) -> String?
  private var values: [String: String] = [:]

  init(environment: @escaping (String) -> String?) {
    self.environment = environment
  }

  var count: Int { values.count }

  func value(of name: String) -> String? {
    values[name] ?? environment(name)
  }

  mutating func define(_ name: String, as value: String) {
    values[name] = expanding(value)
  }

  func expanding(_ text: String) -> String {
    var result = Self.shortened(text)
    for _ in 0..<Self.mostRounds {
      let next = expandingOnce(result)
      if next == result { break }
      result = next
    }
    return result
  }

  private func expandingOnce(_ text: String) -> String {
    let pieces = text.split(separator: "$", omittingEmptySubsequences: false)
    var result = String(pieces[0])
    for piece in pieces.dropFirst() where result.utf8.count < Self.longestValue {
      result += replacingName(atStartOf: piece)
    }
    return Self.shortened(result)
  }

  /// Nothing marks the end of a name, so the longest name that fits is the one that is meant.
  private func replacingName(atStartOf piece: Substring) -> String {
    var name = piece.prefix(Self.longestName)
    while !name.isEmpty {
      if let value = value(of: String(name)) { return value + piece[name.endIndex...] }
      name.removeLast()
    }
    return "$" + piece
  }

  private static func shortened(_ text: String) -> String {
    String(decoding: text.utf8.prefix(longestValue), as: UTF8.self)
  }
}
