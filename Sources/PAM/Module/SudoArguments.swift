/// Reads sudo's command line, because PAM does not tell a module how sudo was asked to get the password.
///
/// The caller controls these bytes, so the answer may only ever decide whether the finger is offered.
enum SudoArguments {
  private enum Kind {
    case flag
    /// Its value is attached, or else the next argument.
    case value
    /// `-h`: help when alone, and otherwise a host name.
    case helpOrHost
    /// A program or a script supplies the password, or waits for a prompt of its own.
    case ownPrompt
  }

  private static let longOptions: [(name: String, kind: Kind)] = [
    ("askpass", .ownPrompt), ("auth-type", .value), ("background", .flag), ("bell", .flag), ("chdir", .value),
    ("chroot", .value), ("close-from", .value), ("command-timeout", .value), ("edit", .flag), ("group", .value),
    ("help", .flag), ("host", .value), ("list", .flag), ("login", .flag), ("login-class", .value),
    ("no-update", .flag), ("non-interactive", .ownPrompt), ("other-user", .value), ("preserve-env", .flag),
    ("preserve-groups", .flag), ("prompt", .ownPrompt), ("remove-timestamp", .flag), ("reset-timestamp", .flag),
    ("role", .value), ("set-home", .flag), ("shell", .flag), ("stdin", .ownPrompt), ("type", .value),
    ("user", .value), ("validate", .flag), ("version", .flag),
  ]

  private static let dash: UInt8 = UInt8(ascii: "-")
  private static let equals: UInt8 = UInt8(ascii: "=")

  /// Whether sudo would show its usual prompt on the terminal. False if an option is unknown.
  ///
  /// `commandLine` is as in `/proc/self/cmdline`: the program and its arguments, each ended by a zero byte.
  static func leaveUsualPrompt(_ commandLine: [UInt8]) -> Bool {
    var arguments = commandLine.split(separator: 0, omittingEmptySubsequences: false).dropFirst()
    while let argument = arguments.popFirst(), !argument.elementsEqual([dash, dash]) {
      guard argument.first == dash, argument.count > 1 else {
        if isAssignment(argument) { continue }
        break
      }
      let isLong = argument.starts(with: [dash, dash])
      switch isLong ? need(ofLong: argument.dropFirst(2)) : need(ofBundle: argument.dropFirst()) {
      case .flag: break
      case .value: arguments = arguments.dropFirst()
      case .helpOrHost: if arguments.first?.first != dash { arguments = arguments.dropFirst() }
      case .ownPrompt, nil: return false
      }
    }
    return true
  }

  /// `NAME=value` may stand between options.
  private static func isAssignment(_ argument: ArraySlice<UInt8>) -> Bool {
    argument.first != UInt8(ascii: "/") && argument.first != equals && argument.contains(equals)
  }

  /// A long option may be cut short, as long as it stays the only one that starts so.
  private static func need(ofLong option: ArraySlice<UInt8>) -> Kind? {
    let name = option.prefix { $0 != equals }
    let candidates = longOptions.filter { $0.name.utf8.starts(with: name) }
    let known = candidates.count == 1 ? candidates.first : candidates.first { $0.name.utf8.count == name.count }
    return known?.kind == .value && name.count < option.count ? .flag : known?.kind
  }

  private static func need(ofBundle letters: ArraySlice<UInt8>) -> Kind? {
    for (index, letter) in letters.enumerated() {
      let isLast = index == letters.count - 1
      if "AnpS".utf8.contains(letter) { return .ownPrompt }
      if "aCcDgRrTtUu".utf8.contains(letter) { return isLast ? .value : .flag }
      if letter == UInt8(ascii: "h") { return isLast ? .helpOrHost : .flag }
      guard "BbEeHiKklNPsVv".utf8.contains(letter) else { return nil }
    }
    return .flag
  }
}
