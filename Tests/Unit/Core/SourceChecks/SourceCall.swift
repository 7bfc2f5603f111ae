/// A call of a function or an initializer in Swift source code.
struct SourceCall {
  struct CallArgument {
    let label: String?
    let value: [SourceToken]

    init(_ tokens: [SourceToken]) {
      if tokens.count > 2, case .word(let name) = tokens[0], tokens[1] == .symbol(":") {
        label = name
        value = Array(tokens.dropFirst(2))
      } else {
        label = nil
        value = tokens
      }
    }
  }

  /// The name before the parentheses. It is `Name` for `Name.init(...)`, and `init` if the type is not written.
  let name: String
  let arguments: [CallArgument]

  var unlabelledValues: [[SourceToken]] {
    arguments.filter { $0.label == nil }.map(\.value)
  }

  /// Whether this creates a `Message`. If the type is not written, a first argument that is an id shows it.
  var createsMessage: Bool {
    if name == "Message" { return true }
    guard name == "init" else { return false }
    guard arguments.count > 1, arguments[0].label == nil else { return false }
    guard let firstText = arguments[0].value.singleLiteral else { return false }
    return CatalogueChecker.isWellFormed(id: firstText)
  }

  func value(labelled label: String) -> [SourceToken]? {
    arguments.first { $0.label == label }?.value
  }

  /// Finds the calls at any depth.
  static func all(in tokens: [SourceToken]) -> [SourceCall] {
    var calls: [SourceCall] = []
    for (index, token) in tokens.enumerated() {
      if case .group("(", let contents) = token, let name = calledName(endOf: tokens[..<index]) {
        let arguments = contents.commaSeparatedItems.map(CallArgument.init)
        calls.append(SourceCall(name: name, arguments: arguments))
      }
      calls += all(in: token.children)
    }
    return calls
  }

  private static func calledName(endOf tokens: ArraySlice<SourceToken>) -> String? {
    guard case .word(let name) = tokens.last else { return nil }
    for type in ["Message", "Refusal"] {
      let explicitInit: ArraySlice<SourceToken> = [.word(type), .symbol("."), .word("init")]
      if tokens.suffix(explicitInit.count) == explicitInit { return type }
    }
    return name
  }
}
