/// The frame of `fingerkey --help`, and the help for each option. A summary has no full stop.
package enum HelpMessage {
  // MARK: The frame

  package static let generalUsage: Message = Message(
    "help.general-usage",
    "Usage: fingerkey [COMMAND] [OPTION...]")

  package static func usage(command: String) -> Message {
    Message(
      "help.usage",
      "Usage: {command}",
      ["command": command])
  }

  package static let howToStart: Message = Message(
    "help.how-to-start",
    "To start, run `fingerkey setup`. With no command, `fingerkey` shows the status.")

  package static let moreHelp: Message = Message(
    "help.more-help",
    "`fingerkey COMMAND --help` shows a command's own options.")

  package static let fingerNames: Message = Message(
    "help.finger-names",
    "A finger is left- or right-, then thumb, index, middle, ring or little.")

  // MARK: Headings

  package static let signInHeading: Message = Message(
    "help.sign-in-heading",
    "Signing in")

  package static let fingersHeading: Message = Message(
    "help.fingers-heading",
    "Readers and fingers")

  package static let tokensHeading: Message = Message(
    "help.tokens-heading",
    "Tokens for apps and scripts")

  package static let keysHeading: Message = Message(
    "help.keys-heading",
    "Key pairs")

  package static let upkeepHeading: Message = Message(
    "help.upkeep-heading",
    "Upkeep")

  package static let optionsHeading: Message = Message(
    "help.options-heading",
    "Options")

  // MARK: Options

  package static let json: Message = Message(
    "help.json",
    "Print one JSON object a line, for refusals too")

  package static let yes: Message = Message(
    "help.yes",
    "Answer yes to confirmations")

  package static let help: Message = Message(
    "help.help",
    "Show help")

  package static let version: Message = Message(
    "help.version",
    "Show the version")

  package static let user: Message = Message(
    "help.user",
    "Act on this user's account (as root)")

  package static let reader: Message = Message(
    "help.reader",
    "Use the reader whose name contains TEXT")

  package static let timeout: Message = Message(
    "help.timeout",
    "Wait at most this long for a finger, such as 10s")

  package static let attempts: Message = Message(
    "help.attempts",
    "Give up after N misses")

  package static let reason: Message = Message(
    "help.reason",
    "Say in the prompt why the touch is wanted")

  package static let watch: Message = Message(
    "help.watch",
    "Go on, and report readers as they come and go")

  package static let replace: Message = Message(
    "help.replace",
    "Delete the finger's old print without asking")

  package static let all: Message = Message(
    "help.all",
    "Delete all of them")

  package static let direct: Message = Message(
    "help.direct",
    "Only test the reader: one scan, which is not counted")

  package static let limit: Message = Message(
    "help.limit",
    "Show the last N events (50 by default)")

  package static let account: Message = Message(
    "help.account",
    "The app's own name for the user")

  package static let context: Message = Message(
    "help.context",
    "Keep this with the secret, up to 16 KiB")

  package static let expires: Message = Message(
    "help.expires",
    "End it sooner than the machine would (12h), or never")

  package static let action: Message = Message(
    "help.action",
    "What the signature is for: sign-in, register or revoke")

  package static let undo: Message = Message(
    "help.undo",
    "Put the PAM files back as they were")

  package static let dryRun: Message = Message(
    "help.dry-run",
    "Only show what would change")

  package static let requireHardware: Message = Message(
    "help.require-hardware",
    "Refuse unless a TPM will hold the key")
}
