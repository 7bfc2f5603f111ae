import FingerKey
import Glibc

struct Failure: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}

extension FlowOptions {
  /// Shows a prompt's progress, unless the desktop does.
  static let terminal: FlowOptions = FlowOptions { if !$0.touch.isOnDesktop { say($0.message) } }
}

func say(_ line: String?) {
  if let line { print(line) }
}

func ask(_ question: String) throws -> String {
  print(question, terminator: " ")
  fflush(nil)
  guard let answer = readLine() else { throw Failure("No answer.") }
  return answer
}

func askPassword() throws -> String {
  guard let typed = getpass("Password: ") else { throw Failure("No answer.") }
  defer { explicit_bzero(typed, strlen(typed)) }
  return String(cString: typed)
}

func askAboutFinger() -> Bool { (try? ask("Use your finger next time? [y/N]")) == "y" }

/// A step that fails says why, and the app goes on.
func attempt(_ step: () async throws -> Void) async {
  do { try await step() } catch { say("\(error)") }
}

/// Runs commands until `quit`.
func menu(_ commands: KeyValuePairs<String, () async throws -> Void>) async {
  let question = (commands.map(\.key) + ["quit"]).joined(separator: ", ") + ">"
  while let typed = try? ask(question), typed != "quit" {
    if let command = commands.first(where: { $0.key == typed }) { await attempt(command.value) }
  }
}

func show(_ status: FlowStatus) {
  say("Finger: \(status.state)")
  say(status.message)
}

func greet(_ session: AppSession) {
  let (role, organisation) = (session.context["role", default: "guest"], session.context["organisation", default: "-"])
  say("Signed in as \(session.account), \(role) at \(organisation).")
}
