/// What `fingerkey run` says.
package enum RunMessage {
  package static let summary: Message = Message(
    "run.summary",
    "Run a command with a stored .env file, after a touch")

  package static let details: Message = Message(
    "run.details",
    "The token holds NAME=value lines, which are added to COMMAND's environment. Nothing in them is expanded or run.")
}
