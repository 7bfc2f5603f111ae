// The tests and the fuzzer compile this file too, so it must not use the module's other files.

/// Reads sudo's command line, because PAM does not inform a module how sudo was asked to get the password.
///
/// The caller controls these bytes, so the answer must never decide more than whether the finger is offered.
enum SudoArguments {
  private enum SudoOptionKind {
    /// The option does not use the next argument.
    case flag
    /// The option takes a value. The value is attached, or else it is the next argument.
    case value
    /// The option is `-h`. It asks for help when it is alone, and otherwise takes a host name.
    case helpOrHost
    /// A program or a script supplies the password, or waits for a prompt of its own.
    case ownPrompt
  }

  private typealias SudoLongOption = (name: String, kind: SudoOptionKind)

  private static let longOptions: [SudoLongOption] = [
    ("askpass", .ownPrompt),
    ("auth-type", .value),
    ("background", .flag),
    ("bell", .flag),
    ("chdir", .value),
    ("chroot", .value),
    ("close-from", .value),
    ("command-timeout", .value),
    ("edit", .flag),
    ("group", .value),
    ("help", .flag),
    ("host", .value),
    ("list", .flag),
    ("login", .flag),
    ("login-class", .value),
    ("no-update", .flag),
    ("non-interactive", .ownPrompt),
    ("other-user", .value),
    ("preserve-env", .flag),
    ("preserve-groups", .flag),
    ("prompt", .ownPrompt),
    ("remove-timestamp", .flag),
    ("reset-timestamp", .flag),
    ("role", .value),
    ("set-home", .flag),
    ("shell", .flag),
    ("stdin", .ownPrompt),
    ("type", .value),
    ("user", .value),
    ("validate", .flag),
    ("version", .flag),
  ]

  private static let ownPromptLetters: String = "AnpS"
  private static let valueLetters: String = "aCcDgRrTtUu"
  private static let flagLetters: String = "BbEeHiKklNPsVv"

  private static let dash: UInt8 = UInt8(ascii: "-")
  private static let equalsSign: UInt8 = UInt8(ascii: "=")
  private static let slash: UInt8 = UInt8(ascii: "/")

  /// Whether sudo would show its usual prompt on the terminal. The answer is no if an option is unknown.
  ///
  /// - Parameter commandLine: The program and its arguments, each ended by a zero byte, as in `/proc/self/cmdline`.
  static func usesUsualPrompt(_ commandLine: [UInt8]) -> Bool {
    let words = commandLine.split(separator: 0, omittingEmptySubsequences: false)
    var arguments = words.dropFirst()

    while let argument = arguments.popFirst() {
      // The command begins after `--`.
      if argument.elementsEqual([dash, dash]) { return true }
      guard isOption(argument) else {
        // `NAME=value` may stand between options. Any other word begins the command.
        if isAssignment(argument) { continue }
        return true
      }

      guard let kind = kind(ofOption: argument) else { return false }
      switch kind {
      case .ownPrompt:
        return false
      case .flag:
        continue
      case .value:
        arguments = arguments.dropFirst()
      case .helpOrHost:
        let nextIsOption = arguments.first?.first == dash
        if !nextIsOption { arguments = arguments.dropFirst() }
      }
    }
    return true
  }

  private static func isOption(_ argument: ArraySlice<UInt8>) -> Bool {
    argument.first == dash && argument.count > 1
  }

  private static func isAssignment(_ argument: ArraySlice<UInt8>) -> Bool {
    if argument.first == slash { return false }
    if argument.first == equalsSign { return false }
    return argument.contains(equalsSign)
  }

  /// An option with an attached value counts as a flag, because it does not use the next argument.
  private static func kind(ofOption argument: ArraySlice<UInt8>) -> SudoOptionKind? {
    if argument.starts(with: [dash, dash]) {
      return kind(ofLongOption: argument.dropFirst(2))
    }
    return kind(ofLetters: argument.dropFirst())
  }

  private static func kind(ofLongOption text: ArraySlice<UInt8>) -> SudoOptionKind? {
    let name = text.prefix { $0 != equalsSign }
    guard let option = longOption(named: name) else { return nil }
    let hasAttachedValue = name.count < text.count
    if option.kind == .value, hasAttachedValue { return .flag }
    return option.kind
  }

  /// A long option may be abbreviated, as long as no other option starts with the same letters.
  private static func longOption(named name: ArraySlice<UInt8>) -> SudoLongOption? {
    let candidates = longOptions.filter { $0.name.utf8.starts(with: name) }
    if candidates.count == 1 { return candidates.first }
    return candidates.first { $0.name.utf8.elementsEqual(name) }
  }

  /// Reads short options that are written together, such as `-Eu`.
  private static func kind(ofLetters letters: ArraySlice<UInt8>) -> SudoOptionKind? {
    var rest = letters
    while let letter = rest.popFirst() {
      guard let kind = kind(ofLetter: letter) else { return nil }
      switch kind {
      case .flag:
        continue
      case .ownPrompt:
        return kind
      case .value, .helpOrHost:
        let hasAttachedValue = !rest.isEmpty
        if hasAttachedValue { return .flag }
        return kind
      }
    }
    return .flag
  }

  private static func kind(ofLetter letter: UInt8) -> SudoOptionKind? {
    if ownPromptLetters.utf8.contains(letter) { return .ownPrompt }
    if valueLetters.utf8.contains(letter) { return .value }
    if letter == UInt8(ascii: "h") { return .helpOrHost }
    if flagLetters.utf8.contains(letter) { return .flag }
    return nil
  }
}
