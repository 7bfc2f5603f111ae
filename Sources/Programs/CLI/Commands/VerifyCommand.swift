import FingerKey
import FingerKeyCommandSyntax
import FingerKeySystem
import Fprint

@EventLoop
struct VerifyCommand {
  let context: CommandContext

  func run() async throws {
    if context.invocation.has(.direct) {
      try await testReader()
    } else {
      try await context.client.verify(prompt: context.prompt)
    }
    try context.console.result("The finger matched.", ["match": true])
  }

  private func testReader() async throws {
    if let idle = [CommandOption.attempts, .reason].first(where: context.invocation.has) {
      throw Refusal(.invalid, "\(idle.flag) does not apply to the single scan of --direct; leave one of them out.")
    }
    let all = try await context.readPrints()
    let readers = all.filter { !$0.isEmpty }.map(\.reader)
    guard !readers.isEmpty else { throw Refusal(.notEnrolled) }
    let console = context.console
    let timeout = context.timeout ?? .seconds(30)
    let result = try await context.readingPrints {
      try await Fprintd().verify(onFirstFreeOf: readers, for: context.otherUser, timeout: timeout) { reader, progress in
        switch progress {
        case .waiting(let finger):
          if all.count > 1 { console.note("Using \(reader.name); for another reader, use --reader.") }
          console.note(reader.instruction(for: finger))
        case .retry(let hint): console.note(Style.warning.apply(to: hint.message, on: .error))
        }
      }
    }
    guard result == .match else {
      throw Failure(reason: "no-match", "The finger did not match; try again, or enroll it afresh if that goes on.")
    }
  }
}
