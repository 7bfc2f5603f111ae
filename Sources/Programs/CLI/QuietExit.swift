/// Ends the command with an exit code and no further output.
struct QuietExit: Error {
  let code: Int32
}
