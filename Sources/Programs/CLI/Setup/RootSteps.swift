import FingerKeyCommandSyntax
import FingerKeyCore
import FingerKeyGuidedSetup
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// The part of the guided setup that runs as root.
///
/// It does what `fingerkey setup` and `fingerkey enroll --user` do for root, so that both take one password.
@EventLoop
struct RootSteps {
  let request: RootRequest
  let console: Console

  func run() async throws {
    guard geteuid() == 0 else {
      throw Refusal(.notAllowed, SetupMessage.needsRoot(command: "sudo fingerkey setup"))
    }
    guard let user = try await UserName.behindSudo() else {
      throw Refusal(.invalid, GuidedSetupMessage.unknownInvoker)
    }
    if request.flags.contains(.window) {
      try await RootStepsForWindow(user: user, enrolls: request.flags.contains(.enroll)).run()
      return
    }
    do {
      try await runOnTerminal(for: user)
    } catch is QuietExit {
      throw QuietExit(code: RootRequest.failureExitCode)
    } catch {
      let failure = CommandFailure(error)
      if failure.exitCode == Reason.cancelled.exitCode { throw error }
      console.report(failure)
      throw QuietExit(code: RootRequest.failureExitCode)
    }
  }

  private func runOnTerminal(for user: String) async throws {
    try await SetupCommand(context: context(for: ["setup"]), suggestsNextStep: false).run()
    guard request.flags.contains(.enroll) else { return }
    console.note("")
    try await EnrollCommand(context: context(for: ["enroll", "--user", user])).enroll()
  }

  private func context(for words: [String]) async throws -> CommandContext {
    let consent = request.flags.contains(.yes) ? [CommandOption.yes.flag] : []
    guard case .run(let invocation) = try Parser.parse(words + consent) else { throw Refusal(.invalid) }
    return try await CommandContext(invocation, console)
  }
}
