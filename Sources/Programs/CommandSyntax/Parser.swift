import FingerKeyCore

/// Reads a command line against the tables. Options may stand anywhere before `--`.
package struct Parser {
  private var words: [String] = []
  private var afterDashes: [String] = []
  private var options: [CommandOption: String] = [:]
  /// Reported once the command is known, so that the nearest of its own options can be named.
  private var unknownFlag: String?

  /// `arguments` leaves out the program's own name.
  package static func parse(_ arguments: [String]) throws(Refusal) -> ParseResult {
    var parser = Parser()
    try parser.sort(arguments)
    return try parser.request()
  }

  /// Whether to answer in JSON, which must be known even of a line that cannot be parsed.
  package static func wantsJSON(_ arguments: [String]) -> Bool {
    arguments.prefix { $0 != "--" }.contains(CommandOption.json.flag)
  }

  private mutating func sort(_ arguments: [String]) throws(Refusal) {
    var rest = arguments.prefix { $0 != "--" }
    afterDashes = Array(arguments.dropFirst(rest.count + 1))
    while let argument = rest.popFirst() {
      guard argument.utf8.starts(with: "-".utf8), argument != "-" else {
        words.append(argument)
        continue
      }
      let parts = argument.utf8.split(separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
        .map { String(decoding: $0, as: UTF8.self) }
      guard let option = CommandOption.allCases.first(where: { $0.flag == parts.first || $0.shortFlag == parts.first })
      else {
        unknownFlag = unknownFlag ?? parts.first
        continue
      }
      var value = parts.dropFirst().first
      if let kind = option.syntax.value {
        if value == nil, rest.first?.hasPrefix("--") == false { value = rest.popFirst() }
        guard value != nil else { throw usage("\(option.flag) needs a value: \(option.flag) \(kind.rawValue).") }
        guard options[option] == nil else { throw usage("\(option.flag) was given twice; give it once.") }
      }
      if let value { try option.check(value) }
      options[option] = value ?? ""
    }
  }

  private mutating func request() throws(Refusal) -> ParseResult {
    if words.first == "help" {
      words.removeFirst()
      options[.help] = ""
    }
    if options[.help] != nil {
      let isGroup = Command.allCases.contains { $0.words.starts(with: words) }
      return .help(words: isGroup ? words : try command().words)
    }
    if options[.version] != nil { return .version }
    let command = try command()
    try checkOptions(of: command)
    var invocation = Invocation(command: command, options: options)
    try readOperands(Array(words.dropFirst(command.words.count)), into: &invocation)
    return .run(invocation)
  }

  private func command() throws(Refusal) -> Command {
    guard let first = words.first else { return .status }
    if let command = Command.allCases.first(where: { words.starts(with: $0.words) }) { return command }
    let group = Command.allCases.filter { $0.words.first == first }
    if !group.isEmpty, words.count == 1 {
      throw usage("`fingerkey \(first)` needs one of: \(group.compactMap(\.words.last).joined(separator: ", ")).")
    }
    let typed = words.prefix(group.isEmpty ? 1 : 2).joined(separator: " ")
    let names = group.isEmpty ? Command.allCases.compactMap(\.words.first) : group.map(\.rawValue)
    let nearest = Command.allCases.first { $0.words.last == typed }?.rawValue ?? Self.nearest(typed, in: names)
    throw usage("There is no command \(typed.quoted); the nearest is `\(nearest)`, and `fingerkey --help` lists all.")
  }

  private func checkOptions(of command: Command) throws(Refusal) {
    let allowed = command.syntax.options + CommandOption.everywhere
    let help = "`fingerkey \(command.rawValue) --help`"
    if let unknownFlag {
      let nearest = Self.nearest(unknownFlag, in: allowed.map(\.flag))
      throw usage("There is no option \(unknownFlag.quoted); the nearest is \(nearest), and \(help) lists all.")
    }
    if let stray = CommandOption.allCases.first(where: { options[$0] != nil && !allowed.contains($0) }) {
      throw usage("\(stray.flag) does not apply to `\(command.rawValue)`; \(help) lists what does.")
    }
    if let missing = command.syntax.required.first(where: { options[$0] == nil }) {
      throw usage("\(missing.flag) is missing; use `\(Help.usage(of: command))`.")
    }
  }

  private func readOperands(_ given: [String], into invocation: inout Invocation) throws(Refusal) {
    let kind = invocation.command.syntax.operands
    let operands = kind == .appAndProgram ? given : given + afterDashes
    func need(_ isMet: Bool, _ fault: String) throws(Refusal) {
      guard isMet else { throw usage("\(fault); use `\(Help.usage(of: invocation.command))`.") }
    }
    switch kind {
    case .none:
      try need(operands.isEmpty, "`\(invocation.command.rawValue)` takes no arguments")
    case .optionalFinger:
      invocation.fingers = try fingers(in: operands)
      try need(invocation.fingers.count <= 1, "Only one finger can be named")
    case .fingers:
      invocation.fingers = try fingers(in: operands)
      guard invocation.fingers.isEmpty == invocation.has(.all) else {
        throw usage("Give either the fingers' names or --all; `fingerkey list` shows what is enrolled.")
      }
    case .app, .appAndProgram:
      try need(!operands.isEmpty, "The app's name is missing")
      // An extra word may be a secret that was put here by mistake, so it is not repeated.
      try need(operands.count == 1, kind == .app ? "Only the app's name goes here" : "The command must follow --")
      try need(kind == .app || !afterDashes.isEmpty, "The command is missing")
      invocation.app = try AppID(validating: operands.joined())
      invocation.program = kind == .app ? [] : afterDashes
    }
  }

  /// A name that was typed without quotes, such as `right index finger`, comes as several words.
  private func fingers(in operands: [String]) throws(Refusal) -> [Finger] {
    var (rest, fingers) = (operands[...], [Finger]())
    while let first = rest.first {
      let found = [3, 2, 1].lazy.compactMap { count in
        Finger(name: rest.prefix(count).joined(separator: " ")).map { (finger: $0, count: count) }
      }.first
      guard let found else {
        let typed = ["left", "right"].contains(first.lowercased()) ? rest.prefix(2).joined(separator: "-") : first
        let name = typed.lowercased().hasSuffix("finger") ? String(typed.dropLast("-finger".count)) : typed
        let nearest = Self.nearest(name, in: Finger.allCases.map(\.shortName))
        throw usage("There is no finger \(typed.quoted); the nearest is \(nearest). \(Help.fingerNames)")
      }
      if !fingers.contains(found.finger) { fingers.append(found.finger) }
      rest = rest.dropFirst(found.count)
    }
    return fingers
  }

  /// A name that was cut short is nearer than its count of edits says.
  private static func nearest(_ typed: String, in names: [String]) -> String {
    let longer = names.filter { $0.containsIgnoringCase(typed) }
    return typed.nearest(in: longer.isEmpty ? names : longer) ?? ""
  }

  private func usage(_ message: String) -> Refusal { Refusal(.invalid, message) }
}
