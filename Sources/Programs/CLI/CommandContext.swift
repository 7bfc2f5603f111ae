import FingerKey
import FingerKeyCommandSyntax
import FingerKeyMessages
import FingerKeySystem
import Glibc
import Synchronization

/// What every command works with: its command line, its output and the account that it is about.
@EventLoop
struct CommandContext {
  let invocation: Invocation
  let console: Console
  /// The name of the account that the command is about, as the account database spells it.
  let user: String
  /// The same name, or nil if it is the caller's own account. The service and fprintd take it in this form.
  let otherUser: String?

  init(_ invocation: Invocation, _ console: Console) async throws(Refusal) {
    self.invocation = invocation
    self.console = console
    let ownUID = geteuid()
    let ownName = try await UserName.of(uid: ownUID) ?? String(ownUID)
    user = try await Self.chosenUser(for: invocation, on: console) ?? ownName
    otherUser = user == ownName ? nil : user
  }

  var client: Client { Client(user: otherUser) }

  /// The value of `--timeout`.
  var timeout: Duration? {
    guard let seconds = invocation.number(.timeout) else { return nil }
    return .seconds(seconds)
  }

  /// A request for a touch that follows the options, and shows its progress on standard error.
  var prompt: Prompt {
    let reason = invocation.text(.reason)
    let isFirstProgress = Atomic(true)
    return Prompt(
      reason: reason,
      timeout: timeout,
      attempts: invocation.number(.attempts),
      reader: invocation.text(.reader)
    ) { [console] progress in
      let isFirst = isFirstProgress.exchange(false, ordering: .relaxed)
      if isFirst, let reason {
        console.note(reason.printable)
      }
      if progress.kind == .waiting {
        console.note(progress.message)
      } else {
        console.warn(progress.message)
      }
    }
  }

  /// The user that `--user` names, or else the person behind sudo. It is nil if there is neither.
  private static func chosenUser(
    for invocation: Invocation,
    on console: Console
  ) async throws(Refusal) -> String? {
    if let typed = invocation.text(.user) {
      guard let name = try await UserName.of(name: typed) else {
        throw Refusal(.invalid, UsageMessage.unknownUser(typed: typed.quoted))
      }
      return name
    }

    let command = invocation.command
    guard command.syntax.options.contains(.user) else { return nil }
    guard let person = try await UserName.behindSudo() else { return nil }
    // Erasing cannot be undone, so the account must not be a guess.
    if command.canErase {
      let message = CommandMessage.userMustBeNamed(user: person, command: command.rawValue)
      throw Refusal(.invalid, message)
    }
    console.note(CommandMessage.actingForUser(user: person))
    return person
  }
}

extension Command {
  /// Whether the command can erase or replace a finger, a token or a key.
  fileprivate var canErase: Bool {
    switch self {
    case .enroll, .delete, .revoke: true
    case .tokenStore, .tokenRefresh, .tokenDelete: true
    case .keyCreate, .keyDelete, .sshDelete, .passkeyDelete: true
    case .status, .readers, .list, .verify: false
    case .enable, .trust, .disable, .lock, .unlock, .lockScreen: false
    case .tokenGet, .tokenList, .run: false
    case .keyPublic, .keySign, .keyList: false
    case .sshCreate, .sshPublic, .sshList, .sshSetup: false
    case .passkeyEnable, .passkeyDisable, .passkeyList: false
    case .log, .stats, .doctor, .setup: false
    }
  }
}
