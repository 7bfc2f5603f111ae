import FingerKeyMessages

/// The options of `fingerkey`. The raw value is the name after `--`.
package enum CommandOption: String, CaseIterable, Sendable {
  case json
  case yes
  case help
  case version
  case user
  case reader
  case timeout
  case attempts
  case reason
  case watch
  case replace
  case all
  case newest
  case direct
  case limit
  case account
  case context
  case expires
  case lasting
  case password
  case action
  case requireHardware = "require-hardware"
  case git
  case undo
  case dryRun = "dry-run"

  /// The options that every command takes.
  package static let everywhere: [CommandOption] = [.json, .yes, .help, .version]
  /// The options of every command that asks the service for a touch.
  static let touch: [CommandOption] = [.reader, .timeout, .attempts, .reason, .user]

  package var flag: String { "--" + rawValue }

  package var shortFlag: String? {
    switch self {
    case .yes: "-y"
    case .help: "-h"
    default: nil
    }
  }

  /// The option table.
  package var syntax: OptionSyntax {
    switch self {
    case .json: OptionSyntax(HelpMessage.json)
    case .yes: OptionSyntax(HelpMessage.yes)
    case .help: OptionSyntax(HelpMessage.help)
    case .version: OptionSyntax(HelpMessage.version)
    case .user: OptionSyntax(HelpMessage.user, value: .user)
    case .reader: OptionSyntax(HelpMessage.reader, value: .text)
    case .timeout: OptionSyntax(HelpMessage.timeout, value: .time)
    case .attempts: OptionSyntax(HelpMessage.attempts, value: .count)
    case .reason: OptionSyntax(HelpMessage.reason, value: .text)
    case .watch: OptionSyntax(HelpMessage.watch)
    case .replace: OptionSyntax(HelpMessage.replace)
    case .all: OptionSyntax(HelpMessage.all)
    case .newest: OptionSyntax(PasskeyHelpMessage.newest)
    case .direct: OptionSyntax(HelpMessage.direct)
    case .limit: OptionSyntax(HelpMessage.limit, value: .count)
    case .account: OptionSyntax(HelpMessage.account, value: .account)
    case .context: OptionSyntax(HelpMessage.context, value: .json)
    case .expires: OptionSyntax(HelpMessage.expires, value: .lifetime)
    case .lasting: OptionSyntax(LastingHelpMessage.lasting)
    case .password: OptionSyntax(LastingHelpMessage.password)
    case .action: OptionSyntax(HelpMessage.action, value: .action)
    case .git: OptionSyntax(SSHSetupMessage.gitOption)
    case .undo: OptionSyntax(HelpMessage.undo)
    case .dryRun: OptionSyntax(HelpMessage.dryRun)
    case .requireHardware: OptionSyntax(HelpMessage.requireHardware)
    }
  }

  /// Finds the option that has `flag` as its long or its short flag.
  static func named(_ flag: String) -> CommandOption? {
    allCases.first { option in
      option.flag == flag || option.shortFlag == flag
    }
  }
}
