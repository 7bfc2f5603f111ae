/// What is wrong with a command line of `fingerkey`.
package enum UsageMessage {
  package static let argumentIsNotUTF8: Message = Message(
    "usage.argument-is-not-utf8",
    "An argument is not valid UTF-8; retype it.")

  // MARK: Commands

  package static func subcommandMissing(group: String, choices: String) -> Message {
    Message(
      "usage.subcommand-missing",
      "`fingerkey {group}` needs one of: {choices}.",
      ["group": group, "choices": choices])
  }

  package static func unknownCommand(typed: String, nearest: String) -> Message {
    Message(
      "usage.unknown-command",
      "There is no command {typed}; the nearest is `{nearest}`, and `fingerkey --help` lists all.",
      ["typed": typed, "nearest": nearest])
  }

  // MARK: Options

  package static func unknownOption(typed: String, nearest: String, command: String) -> Message {
    Message(
      "usage.unknown-option",
      "There is no option {typed}; the nearest is {nearest}, and `fingerkey {command} --help` lists all.",
      ["typed": typed, "nearest": nearest, "command": command])
  }

  package static func optionDoesNotApply(flag: String, command: String) -> Message {
    Message(
      "usage.option-does-not-apply",
      "{flag} does not apply to `{command}`; `fingerkey {command} --help` lists what does.",
      ["flag": flag, "command": command])
  }

  package static func optionMissing(flag: String, usage: String) -> Message {
    Message(
      "usage.option-missing",
      "{flag} is missing; use `{usage}`.",
      ["flag": flag, "usage": usage])
  }

  package static func optionGivenTwice(flag: String) -> Message {
    Message(
      "usage.option-given-twice",
      "{flag} was given twice; give it once.",
      ["flag": flag])
  }

  package static func optionConflictsWithDirect(flag: String) -> Message {
    Message(
      "usage.option-conflicts-with-direct",
      "{flag} does not apply to the single scan of --direct; leave one of them out.",
      ["flag": flag])
  }

  package static let keyHasNoEndDate: Message = Message(
    "usage.key-has-no-end-date",
    "A key has no end date, only an idle limit; use `--expires never` to waive that.")

  // MARK: The values of options

  package static func valueMissing(flag: String, placeholder: String) -> Message {
    Message(
      "usage.value-missing",
      "{flag} needs a value: {flag} {placeholder}.",
      ["flag": flag, "placeholder": placeholder])
  }

  package static func valueNotWanted(flag: String) -> Message {
    Message(
      "usage.value-not-wanted",
      "{flag} takes no value; give it by itself.",
      ["flag": flag])
  }

  package static func valueIsEmpty(flag: String) -> Message {
    Message(
      "usage.value-is-empty",
      "The value of {flag} is empty; give one, or leave it out.",
      ["flag": flag])
  }

  package static func valueTooLong(flag: String, kibibytes: Int) -> Message {
    Message(
      "usage.value-too-long",
      "The value of {flag} is longer than {kibibytes} KiB; shorten it.",
      ["flag": flag, "kibibytes": kibibytes])
  }

  package static func valueIsNotJSON(flag: String, example: String) -> Message {
    Message(
      "usage.value-is-not-json",
      "The value of {flag} is not valid JSON; write it like '{example}'.",
      ["flag": flag, "example": example])
  }

  package static func valueIsNotCount(flag: String, maximum: Int, typed: String) -> Message {
    Message(
      "usage.value-is-not-count",
      "{flag} takes a whole number from 1 to {maximum}, not {typed}.",
      ["flag": flag, "maximum": maximum, "typed": typed])
  }

  package static func valueIsNotTime(flag: String, typed: String) -> Message {
    Message(
      "usage.value-is-not-time",
      "{flag} takes a time such as 10s or 2min, not {typed}.",
      ["flag": flag, "typed": typed])
  }

  package static func valueIsNotLifetime(flag: String, typed: String) -> Message {
    Message(
      "usage.value-is-not-lifetime",
      "{flag} takes a time such as 12h or 30d, or `never`, not {typed}.",
      ["flag": flag, "typed": typed])
  }

  package static func valueIsNotAction(flag: String, typed: String) -> Message {
    Message(
      "usage.value-is-not-action",
      "{flag} takes sign-in, register or revoke, not {typed}.",
      ["flag": flag, "typed": typed])
  }

  // MARK: Operands

  package static func noOperandsWanted(command: String, usage: String) -> Message {
    Message(
      "usage.no-operands-wanted",
      "`{command}` takes no arguments; use `{usage}`.",
      ["command": command, "usage": usage])
  }

  package static func onlyOneFinger(usage: String) -> Message {
    Message(
      "usage.only-one-finger",
      "Only one finger can be named; use `{usage}`.",
      ["usage": usage])
  }

  package static let fingersOrAll: Message = Message(
    "usage.fingers-or-all",
    "Give either the fingers' names or --all; `fingerkey list` shows what is enrolled.")

  package static func unknownFinger(typed: String, nearest: String) -> Message {
    Message(
      "usage.unknown-finger",
      "There is no finger {typed}; the nearest is {nearest}.",
      ["typed": typed, "nearest": nearest])
  }

  package static func appMissing(usage: String) -> Message {
    Message(
      "usage.app-missing",
      "The app's name is missing; use `{usage}`.",
      ["usage": usage])
  }

  package static func onlyAppWanted(usage: String) -> Message {
    Message(
      "usage.only-app-wanted",
      "Only the app's name goes here; use `{usage}`.",
      ["usage": usage])
  }

  package static func programMustFollowDashes(usage: String) -> Message {
    Message(
      "usage.program-must-follow-dashes",
      "The command must follow --; use `{usage}`.",
      ["usage": usage])
  }

  package static func programMissing(usage: String) -> Message {
    Message(
      "usage.program-missing",
      "The command is missing; use `{usage}`.",
      ["usage": usage])
  }

  // MARK: Names that do not exist on this machine

  package static func unknownUser(typed: String) -> Message {
    Message(
      "usage.unknown-user",
      "There is no user {typed}; check the spelling.",
      ["typed": typed])
  }

  package static func unknownReader(typed: String) -> Message {
    Message(
      "usage.unknown-reader",
      "No reader's name contains {typed}; `fingerkey readers` lists them.",
      ["typed": typed])
  }

  package static func unknownProgram(typed: String) -> Message {
    Message(
      "usage.unknown-program",
      "There is no program {typed} to run; check its name and permissions.",
      ["typed": typed])
  }

  // MARK: Lasting credentials

  package static func oneKeyNameWanted(usage: String) -> Message {
    Message(
      "usage.one-key-name-wanted",
      "One name for the SSH key goes here, such as `laptop`; use `{usage}`.",
      ["usage": usage])
  }

  package static let lastingHasNoEndDate: Message = Message(
    "usage.lasting-has-no-end-date",
    "A lasting token never expires; leave out --expires.")
}
