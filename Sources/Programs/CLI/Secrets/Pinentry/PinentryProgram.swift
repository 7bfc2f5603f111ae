import FingerKeyMessages
import FingerKeySecretFormats
import FingerKeySystem

/// `pinentry-fingerkey`, which gpg-agent starts for each question.
@EventLoop
enum PinentryProgram {
  static func run(arguments: [String]) async -> Int32 {
    // Without a greeting, the `pinentry-fingerkey` that has started this one tries its next candidate.
    if RealPinentry.isThisProcess { return 1 }
    if arguments.contains("--help") || arguments.contains("--version") {
      try? Descriptor.output.write(lines: [PinentryMessage.usage.text])
      return 0
    }
    let work = Task { await serve(arguments) }
    let interruption = Interruption { work.cancel() }
    let exitCode = await work.value
    return interruption.exitCode ?? exitCode
  }

  private static func serve(_ arguments: [String]) async -> Int32 {
    let agent = AssuanChannel(input: .input, output: .output)
    guard let real = await RealPinentry.start(arguments: arguments) else {
      try? agent.send(.noPinentry)
      Console(isJSON: false).report(CommandFailure(PinentryMessage.noRealPinentry))
      return 1
    }
    var relay = PinentryRelay(agent: agent, real: real.channel)
    do {
      try await relay.run()
      return 0
    } catch {
      real.interrupt()
      guard error is AssuanLineBuffer.LineTooLong else { return 0 }
      try? agent.send(.lineTooLong)
      return 1
    }
  }
}
