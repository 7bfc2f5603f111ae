import FingerKey
import FingerKeyCommandSyntax
import FingerKeyMessages
import FingerKeySystem
import Glibc
import Synchronization

/// What every command works with.
@EventLoop
struct CommandContext {
  let invocation: Invocation
  let console: Console
  /// The account that the command is about, as the account database spells it.
  let user: String
  /// The same, but nil for the caller's own, which is how the service and fprintd take it.
  let otherUser: String?

  init(_ invocation: Invocation, _ console: Console) async throws(Refusal) {
    self.invocation = invocation
    self.console = console
    let own = try await UserName.of(uid: geteuid()) ?? "\(geteuid())"
    if let named = invocation.text(.user) {
      guard let name = try await UserName.of(name: named) else {
        throw Refusal(.invalid, "There is no user \(named.quoted); check the spelling.")
      }
      user = name
    } else if invocation.command.syntax.options.contains(.user), let person = try await UserName.behindSudo() {
      try Self.refuseToErase(for: person, by: invocation.command)
      console.note("Acting for \(person.printable), who ran this as root. For root's own account, add --user root.")
      user = person
    } else {
      user = own
    }
    otherUser = user == own ? nil : user
  }

  /// What erases or replaces something cannot be taken back, so whose it is must not be guessed.
  private static func refuseToErase(for person: String, by command: Command) throws(Refusal) {
    let erasing: [Command] = [.enroll, .delete, .tokenStore, .tokenRefresh, .tokenDelete, .keyCreate, .keyDelete]
    guard erasing.contains(command) else { return }
    throw Refusal(
      .invalid,
      "As root, this would act on root's account and not on \(person)'s; "
        + "run `fingerkey \(command.rawValue)` without sudo, or say whose with --user NAME.")
  }

  var client: Client { Client(user: otherUser) }

  var timeout: Duration? { invocation.number(.timeout).map { .seconds($0) } }

  /// A touch as the options ask for it, with its progress on standard error.
  var prompt: Prompt {
    let reason = invocation.text(.reason)
    let isFirst = Atomic(true)
    return Prompt(
      reason: reason, timeout: timeout, attempts: invocation.number(.attempts), reader: invocation.text(.reader)
    ) { [console] progress in
      if let reason, isFirst.exchange(false, ordering: .relaxed) { console.note(reason.printable) }
      console.note(progress.kind == .waiting ? progress.message : Style.warning.apply(to: progress.message, on: .error))
    }
  }
}
