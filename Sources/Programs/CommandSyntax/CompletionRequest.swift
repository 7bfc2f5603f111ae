import FingerKeyMessages

/// What a completion script asks with `fingerkey __names WORD...`, where the words are those before the cursor.
package struct CompletionRequest: Equatable, Sendable {
  /// The first argument of such a request. It is not a command, and the help does not list it.
  package static let marker: String = "__names"

  package let names: StoredNames
  /// The value of `--user`.
  package let user: String?

  /// Returns nil if no stored name can follow `words`.
  package init?(after words: [String]) {
    guard let sorted = try? SortedArguments(words) else { return nil }
    guard let command = Command.named(by: sorted.words) else { return nil }
    guard let firstNames = command.storedNames else { return nil }
    user = sorted.options[.user]

    let operands = sorted.words.dropFirst(command.words.count) + sorted.afterDashes
    if operands.isEmpty {
      names = firstNames
    } else if firstNames == .sites, operands.count == 1, let site = operands.first {
      names = .accounts(site: site)
    } else {
      return nil
    }
  }

  /// Whether a shell may put `name` on the command line. A web site chooses the names of its accounts.
  package static func canOffer(_ name: String) -> Bool {
    if name.isEmpty { return false }
    // An account named `--yes` would be read as that option.
    if name.utf8.first == UInt8(ascii: "-") { return false }
    return name == name.printable
  }
}
