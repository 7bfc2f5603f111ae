import FingerKey
import Glibc

extension FlowOptions {
  /// Prints a prompt's progress, unless the desktop shows it.
  static let terminal: FlowOptions = FlowOptions { progress in
    if !progress.touch.isOnDesktop {
      say(progress.message)
    }
  }
}

/// Prints a line, if there is one.
func say(_ line: String?) {
  guard let line else { return }
  print(line)
}

func ask(_ question: String) throws -> String {
  print(question, terminator: " ")
  fflush(nil)
  guard let answer = readLine() else {
    throw NotesError("No answer.")
  }
  return answer
}

func askPassword() throws -> String {
  guard let typed = getpass("Password: ") else {
    throw NotesError("No answer.")
  }
  defer { explicit_bzero(typed, strlen(typed)) }
  return String(cString: typed)
}

func askAboutFinger() -> Bool {
  let answer = try? ask("Use your finger next time? [y/N]")
  return answer == "y"
}

/// Runs a step. If it fails, the error is printed and the app continues.
func reportingErrors(_ step: () async throws -> Void) async {
  do {
    try await step()
  } catch {
    say("\(error)")
  }
}

/// Runs the commands that the user types, until `quit` or the end of the input.
func runMenu(_ commands: KeyValuePairs<String, () async throws -> Void>) async {
  let names = commands.map(\.key) + ["quit"]
  let question = names.joined(separator: ", ") + ">"
  while let typed = try? ask(question) {
    if typed == "quit" { return }
    for command in commands where command.key == typed {
      await reportingErrors(command.value)
    }
  }
}

func show(_ status: FlowStatus) {
  say("Finger: \(status.state)")
  say(status.message)
}

func greet(_ session: AppSession) {
  let role = session.context["role"] ?? "guest"
  let organisation = session.context["organisation"] ?? "-"
  say("Signed in as \(session.account), \(role) at \(organisation).")
}
