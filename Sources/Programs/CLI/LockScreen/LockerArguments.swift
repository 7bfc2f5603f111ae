/// A locker's own arguments. Only a few options matter here, and every word that is not understood is passed on as it is.
struct LockerArguments {
  /// An option by its two names, such as `f` and `daemonize`.
  struct LockerOption {
    let letter: Character
    let name: String
  }

  private enum LockerArgument {
    case flag(Character)
    case shortOption(Character, value: String)
    case word(String)
  }

  private static let endOfOptions: String = "--"
  /// getopt accepts the start of a long option. With this many letters, none of ours is the start of another.
  private static let shortestAbbreviation: Int = 3

  private var arguments: [LockerArgument] = []
  private let wordsAfterOptions: [String]

  init(_ words: [String], of locker: Locker) {
    var rest = words.prefix { $0 != Self.endOfOptions }
    wordsAfterOptions = Array(words.dropFirst(rest.count))
    while let word = rest.popFirst() {
      arguments += Self.shortOptions(in: word, followedBy: &rest, of: locker) ?? [.word(word)]
    }
  }

  /// The command line, with each short option as a word of its own.
  var words: [String] {
    let options = arguments.flatMap { argument -> [String] in
      switch argument {
      case .flag(let letter): ["-\(letter)"]
      case .shortOption(let letter, let value): ["-\(letter)", value]
      case .word(let word): [word]
      }
    }
    return options + wordsAfterOptions
  }

  /// Whether `name` is the name of the long option `option`, or an abbreviation of it.
  static func isName(_ name: some StringProtocol, of option: LockerOption) -> Bool {
    name.count >= shortestAbbreviation && option.name.starts(with: name)
  }

  /// Removes an option that takes no value, and returns whether it was given.
  mutating func remove(_ option: LockerOption) -> Bool {
    let oldCount = arguments.count
    arguments.removeAll { argument in
      switch argument {
      case .flag(let letter): letter == option.letter
      case .word(let word): Self.isLongForm(word[...], of: option)
      case .shortOption: false
      }
    }
    return arguments.count < oldCount
  }

  /// Adds an option after all others, so that its value replaces any earlier one.
  mutating func append(_ option: LockerOption, value: String? = nil) {
    arguments.append(.word("--" + option.name))
    if let value {
      arguments.append(.word(value))
    }
  }

  /// The last value that is given for an option.
  func value(of option: LockerOption) -> String? {
    var lastValue: String?
    var rest = arguments[...]
    while let argument = rest.popFirst() {
      if case .shortOption(option.letter, let value) = argument {
        lastValue = value
      }
      guard case .word(let word) = argument else { continue }
      let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
      guard Self.isLongForm(parts[0], of: option) else { continue }
      if parts.count > 1 {
        lastValue = String(parts[1])
      } else if case .word(let value) = rest.popFirst() {
        lastValue = value
      }
    }
    return lastValue
  }

  private static func isLongForm(_ word: Substring, of option: LockerOption) -> Bool {
    word.hasPrefix("--") && isName(word.dropFirst(2), of: option)
  }

  /// Divides a word such as `-fc000000`. The result is nil if the word is not made of the locker's short options.
  private static func shortOptions(
    in word: String,
    followedBy rest: inout ArraySlice<String>,
    of locker: Locker
  ) -> [LockerArgument]? {
    guard word.hasPrefix("-"), word != "-" else { return nil }
    var options: [LockerArgument] = []
    var letters = word.dropFirst()
    while let letter = letters.popFirst() {
      if locker.flagLetters.contains(letter) {
        options.append(.flag(letter))
        continue
      }
      guard locker.valueLetters.contains(letter) else { return nil }
      let value = letters.isEmpty ? rest.popFirst() : String(letters)
      guard let value else { return nil }
      return options + [.shortOption(letter, value: value)]
    }
    return options
  }
}
