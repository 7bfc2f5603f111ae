/// The errors of the `fingerkeyd` command, and its label for a caller whose program is not known.
package enum DaemonMessage {
  package static let takesNoArguments: Message = Message(
    "daemon.takes-no-arguments",
    "fingerkeyd takes no arguments, and the system bus starts it; see `fingerkey --help`.")

  package static func cannotTakeBusName(error: String) -> Message {
    Message(
      "daemon.cannot-take-bus-name",
      "fingerkeyd cannot take its name on the system bus ({error}); let the bus start it.",
      ["error": error])
  }

  package static let unknownProgram: Message = Message(
    "daemon.unknown-program",
    "an unknown program")
}
