/// What `fingerkey run` says.
package enum RunMessage {
  package static let summary: Message = Message(
    "run.summary",
    "Run a command with a stored .env file, after a touch")

  package static let details: Message = Message(
    "run.details",
    "The token holds NAME=value lines, which are added to COMMAND's environment. Nothing in them is expanded or run.")

  package static let noTerminalForPassword: Message = Message(
    "run.no-terminal-for-password",
    "There is no terminal to ask for the password, and standard input belongs to the command; run this in a terminal.")

  package static func notExecutable(program: String) -> Message {
    Message(
      "run.not-executable",
      "{program} is not an executable file; check its permissions.",
      ["program": program])
  }

  package static func notStarted(program: String, error: String) -> Message {
    Message(
      "run.not-started",
      "{program} could not be started ({error}); check the file and its interpreter.",
      ["program": program, "error": error])
  }

  package static let isUTF16: Message = Message(
    "run.is-utf16",
    "The stored file is UTF-16, and has to be UTF-8.")

  package static func nulByte(line: Int) -> Message {
    Message(
      "run.nul-byte",
      "Line {line} of the stored file has a NUL byte, as UTF-16 and binary files do, and has to be UTF-8 text.",
      ["line": line])
  }

  package static func badName(line: Int) -> Message {
    Message(
      "run.bad-name",
      "Line {line} of the stored file needs a name before `=`, made of ASCII letters, digits, `_`, `.` and `-`.",
      ["line": line])
  }

  package static func noEqualsSign(line: Int) -> Message {
    Message(
      "run.no-equals-sign",
      "Line {line} of the stored file has no `=`; write NAME=value, and put a value of several lines in quotes.",
      ["line": line])
  }

  package static func unclosedQuote(line: Int) -> Message {
    Message(
      "run.unclosed-quote",
      "Line {line} of the stored file opens a quote that is never closed.",
      ["line": line])
  }

  package static func textAfterQuote(line: Int) -> Message {
    Message(
      "run.text-after-quote",
      """
      Line {line} of the stored file opens a quote whose end is followed by more text; check that it is closed, and \
      put a backslash before a quote inside the value.
      """,
      ["line": line])
  }

  package static func storeAgain(app: String) -> Message {
    Message(
      "run.store-again",
      "Nothing was run; correct the file, and store it again with `fingerkey token store {app} --lasting`.",
      ["app": app])
  }
}
