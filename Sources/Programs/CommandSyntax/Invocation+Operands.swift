import FingerKeyCore
import FingerKeyMessages

// No message here repeats an extra word, because it may be a secret that was put on the command line by mistake.

extension Invocation {
  private var usage: String { Help.usage(of: command) }

  /// Checks the operands against the command table, and stores them.
  mutating func addOperands(_ words: [String], afterDashes: [String]) throws(Refusal) {
    let allWords = words + afterDashes
    switch command.syntax.operands {
    case .none: try requireNoOperands(allWords)
    case .optionalFinger: try addOptionalFinger(allWords)
    case .fingers: try addFingers(allWords)
    case .app: try addApp(allWords)
    case .keyName: try addKeyName(allWords)
    case .siteAndAccount: try addSiteAndAccount(allWords)
    case .appAndProgram: try addApp(words, program: afterDashes)
    case .locker: try addProgram(afterDashes, wordsBeforeDashes: words)
    }
  }

  private func requireNoOperands(_ words: [String]) throws(Refusal) {
    if words.isEmpty { return }
    let message = UsageMessage.noOperandsWanted(command: command.rawValue, usage: usage)
    throw Refusal(.invalid, message)
  }

  private mutating func addOptionalFinger(_ words: [String]) throws(Refusal) {
    fingers = try FingerNames.parse(words)
    if fingers.count > 1 {
      throw Refusal(.invalid, UsageMessage.onlyOneFinger(usage: usage))
    }
  }

  private mutating func addFingers(_ words: [String]) throws(Refusal) {
    fingers = try FingerNames.parse(words)
    let namesFingers = !fingers.isEmpty
    // Exactly one of the two must be given.
    if namesFingers == has(.all) {
      throw Refusal(.invalid, UsageMessage.fingersOrAll)
    }
  }

  private mutating func addApp(_ words: [String]) throws(Refusal) {
    guard let name = words.first else {
      throw Refusal(.invalid, UsageMessage.appMissing(usage: usage))
    }
    if words.count > 1 {
      throw Refusal(.invalid, UsageMessage.onlyAppWanted(usage: usage))
    }
    app = try AppID(validating: name)
  }

  private mutating func addKeyName(_ words: [String]) throws(Refusal) {
    guard let name = words.first, words.count == 1 else {
      throw Refusal(.invalid, UsageMessage.oneKeyNameWanted(usage: usage))
    }
    app = try AppID(sshKeyName: name)
  }

  private mutating func addSiteAndAccount(_ words: [String]) throws(Refusal) {
    let allowedCounts = has(.all) ? 0...0 : 1...2
    guard allowedCounts.contains(words.count) else {
      throw Refusal(.invalid, PasskeyHelpMessage.siteOrAll(usage: usage))
    }
    site = words.first
    siteAccount = words.dropFirst().first
  }

  private mutating func addApp(_ words: [String], program: [String]) throws(Refusal) {
    guard let name = words.first else {
      throw Refusal(.invalid, UsageMessage.appMissing(usage: usage))
    }
    try addProgram(program, wordsBeforeDashes: Array(words.dropFirst()))
    app = try AppID(validating: name)
  }

  private mutating func addProgram(_ program: [String], wordsBeforeDashes: [String]) throws(Refusal) {
    if !wordsBeforeDashes.isEmpty {
      throw Refusal(.invalid, UsageMessage.programMustFollowDashes(usage: usage))
    }
    if program.isEmpty {
      throw Refusal(.invalid, UsageMessage.programMissing(usage: usage))
    }
    self.program = program
  }
}
