import FingerKeyCore
import FingerKeySecretFormats
import FingerKeySystem

/// Passes every command of gpg-agent to the real pinentry, except a `GETPIN` that a touch answers.
@EventLoop
struct PinentryRelay {
  private let agent: AssuanChannel
  private let real: AssuanChannel
  private var dialogue: PinentryDialogue = PinentryDialogue()

  init(agent: AssuanChannel, real: AssuanChannel) {
    self.agent = agent
    self.real = real
  }

  /// Returns after `BYE`, and throws if the conversation ends in any other way.
  mutating func run() async throws {
    try agent.send(.ok)
    while true {
      let command = try await agent.receive()
      if let key = dialogue.receive(command) {
        await StoredPassphrase.erase(for: key)
      }
      switch command.keyword {
      case .getPIN:
        try await answerQuestion(command)
      case .bye:
        await finish(command)
        return
      default:
        try await passOn(command)
      }
    }
  }

  private mutating func answerQuestion(_ command: AssuanLine) async throws {
    if let question = dialogue.questionForStoredPassphrase {
      let stored = StoredPassphrase(for: question, terminalPath: dialogue.terminalPath)
      if let data = await stored.release().flatMap(AssuanLine.init(data:)) {
        // With the status PASSWORD_FROM_CACHE, gpg-agent would fail on an outdated passphrase, and not ask again.
        try agent.send(data)
        try agent.send(.ok)
        dialogue.recordRelease(for: question)
        return
      }
      // After Ctrl-C, a pinentry on the terminal would take the keys that are meant for the shell.
      if Task.isCancelled || stored.clientHasEnded {
        try agent.send(.cancelled)
        return
      }
    }
    dialogue.recordTyped(try await passOn(command))
  }

  /// gpg-agent waits for this process to end, so its client is still there while the passphrase is stored.
  private func finish(_ command: AssuanLine) async {
    // gpg-agent does not wait for the answer.
    _ = try? await passOn(command)
    guard let (question, passphrase) = dialogue.acceptedPassphrase else { return }
    await StoredPassphrase(for: question, terminalPath: dialogue.terminalPath).offerToStore(passphrase)
  }

  /// Passes a command to the real pinentry, and its answer back.
  ///
  /// - Returns: The answer's data, if the command has succeeded and the data did not come from that pinentry's cache.
  @discardableResult
  private func passOn(_ command: AssuanLine) async throws -> Secret? {
    try real.send(command)
    var data: Secret?
    var isFromCache = false
    while true {
      let line = try await real.receive()
      try agent.send(line)
      switch line.keyword {
      case .ok:
        return isFromCache ? nil : data
      case .error:
        return nil
      case .data:
        // gpg-agent accepts a passphrase only in one line.
        data = line.argument
      case .status where line.argument == Secret("PASSWORD_FROM_CACHE"):
        isFromCache = true
      case .inquire:
        try await passOnAnswerToInquiry()
      default:
        break
      }
    }
  }

  /// A pinentry asks gpg-agent to rate a new passphrase, for example.
  private func passOnAnswerToInquiry() async throws {
    while true {
      let line = try await agent.receive()
      try real.send(line)
      if line.keyword == .end || line.keyword == .cancel { return }
    }
  }
}
