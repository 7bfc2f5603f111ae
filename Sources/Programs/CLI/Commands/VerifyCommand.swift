import FingerKey
import FingerKeyCommandSyntax
import FingerKeyMessages
import FingerKeySystem
import Fprint

/// `verify`, which tries a touch.
@EventLoop
struct VerifyCommand {
  private static let defaultDirectTimeout: Duration = .seconds(30)
  /// The options that only the service can follow.
  private static let serviceOptions: [CommandOption] = [.attempts, .reason]

  let context: CommandContext

  func run() async throws {
    if context.invocation.has(.direct) {
      try await verifyDirectly()
    } else {
      try await context.client.verify(prompt: context.prompt)
    }
    try context.console.result(FingerCommandMessage.matched, ["match": true])
  }

  /// Asks fprintd for one scan, without the service. It throws unless the finger matches.
  private func verifyDirectly() async throws {
    for option in Self.serviceOptions where context.invocation.has(option) {
      throw Refusal(.invalid, UsageMessage.optionConflictsWithDirect(flag: option.flag))
    }
    let allPrints = try await context.readPrints()
    let readers = allPrints.filter { !$0.isEmpty }.map(\.reader)
    if readers.isEmpty { throw Refusal(.notEnrolled) }

    let console = context.console
    let hasSeveralReaders = allPrints.count > 1
    let result = try await context.withPermissionToReadPrints {
      try await Fprintd().verify(
        onFirstFreeOf: readers,
        for: context.otherUser,
        timeout: context.timeout ?? Self.defaultDirectTimeout
      ) { reader, progress in
        switch progress {
        case .waiting(let finger):
          if hasSeveralReaders {
            console.note(FingerCommandMessage.usingReader(reader: reader.name))
          }
          console.note(reader.instruction(for: finger))
        case .retry(let hint):
          console.warn(hint.message)
        }
      }
    }
    guard result == .match else {
      throw CommandFailure(reason: "no-match", FingerCommandMessage.didNotMatch)
    }
  }
}
