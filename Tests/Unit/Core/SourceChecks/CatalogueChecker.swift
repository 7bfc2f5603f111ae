/// A mistake in the catalogue of messages.
enum CatalogueProblem: Equatable {
  case idIsNotLiteral
  case malformedID(String)
  case duplicateID(String)
  /// A file that must have ids has none that the checker recognizes.
  case noIDs
  case templateIsNotLiteral(id: String)
  case argumentsAreNotLiteral(id: String)
  /// A template has a placeholder for which there is no argument.
  case missingArgument(String, id: String)
  /// A template has no placeholder for an argument.
  case unusedArgument(String, id: String)
}

/// Checks that a tool could extract every message from the catalogue's source code, and that each renders completely.
struct CatalogueChecker {
  private(set) var ids: Set<String> = []
  private(set) var problems: [CatalogueProblem] = []

  /// Checks every `Message` that a file creates.
  mutating func checkEntries(in source: String) {
    let calls = SourceCall.all(in: SourceScanner.tokens(in: source))
    for call in calls where call.createsMessage {
      checkEntry(call)
    }
  }

  /// Checks only that the ids are unique, for a file that creates no `Message`.
  mutating func checkIDs(in source: String) {
    let literals = SourceScanner.tokens(in: source).allLiterals
    let foundIDs = literals.filter(Self.isWellFormed)
    if foundIDs.isEmpty {
      problems.append(.noIDs)
    }
    for id in foundIDs {
      record(id)
    }
  }

  /// Whether `id` has the form `area.name`, where both parts are lower-case words joined by hyphens.
  static func isWellFormed(id: String) -> Bool {
    let pattern = /[a-z0-9]+(-[a-z0-9]+)*\.[a-z0-9]+(-[a-z0-9]+)*/
    return id.wholeMatch(of: pattern) != nil
  }

  private mutating func record(_ id: String) {
    if !Self.isWellFormed(id: id) {
      problems.append(.malformedID(id))
    }
    if !ids.insert(id).inserted {
      problems.append(.duplicateID(id))
    }
  }

  private mutating func checkEntry(_ call: SourceCall) {
    var values = call.unlabelledValues[...]
    guard let id = values.popFirst()?.singleLiteral else {
      problems.append(.idIsNotLiteral)
      return
    }
    record(id)

    let isPlural = call.value(labelled: "count") != nil
    let templates: [[SourceToken]?]
    if isPlural {
      templates = [call.value(labelled: "one"), call.value(labelled: "other")]
    } else {
      templates = [values.popFirst()]
    }
    guard let argumentNames = Self.keys(ofDictionary: values.popFirst()) else {
      problems.append(.argumentsAreNotLiteral(id: id))
      return
    }

    for template in templates {
      guard let text = template?.singleLiteral else {
        problems.append(.templateIsNotLiteral(id: id))
        continue
      }
      var placeholders = Self.placeholders(in: text)
      if isPlural {
        // The count may only select the form, as in "this finger" and "these fingers".
        placeholders.remove("count")
      }
      for name in placeholders.subtracting(argumentNames).sorted() {
        problems.append(.missingArgument(name, id: id))
      }
      for name in argumentNames.subtracting(placeholders).sorted() {
        problems.append(.unusedArgument(name, id: id))
      }
    }
  }

  private static func placeholders(in template: String) -> Set<String> {
    let matches = template.matches(of: /\{([A-Za-z0-9_\-]+)\}/)
    return Set(matches.map { String($0.output.1) })
  }

  /// Reads the keys of a dictionary. The result is nil unless the dictionary and all its keys are literals.
  private static func keys(ofDictionary tokens: [SourceToken]?) -> Set<String>? {
    guard let tokens else { return [] }
    guard tokens.count == 1, case .group("[", let contents) = tokens[0] else { return nil }
    let isEmptyDictionary = contents == [.symbol(":")]
    if isEmptyDictionary { return [] }
    var keys: Set<String> = []
    for entry in contents.commaSeparatedItems {
      let keyTokens = Array(entry.prefix { $0 != .symbol(":") })
      guard let key = keyTokens.singleLiteral else { return nil }
      keys.insert(key)
    }
    return keys
  }
}
