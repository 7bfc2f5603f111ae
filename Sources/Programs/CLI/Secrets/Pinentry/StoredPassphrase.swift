internal import CFingerKeyProcess
import FingerKey
import FingerKeyMessages
import FingerKeySecretFormats
import FingerKeySystem
import Glibc

/// The token with the passphrase of one GnuPG key. No failure here is an error, because the user can still type.
///
/// The token is an ordinary one. A lasting token of the same name is the user's own, and is left alone.
@EventLoop
final class StoredPassphrase {
  /// gpg waits for the offer to store, so it is shorter than other prompts.
  private static let offerTime: Duration = .seconds(15)
  private static let client: Client = Client()

  /// Whether gpg-agent's client has ended during a request for a touch.
  private(set) var clientHasEnded: Bool = false
  private let question: PinentryDialogue.Question
  private let terminal: Terminal?

  init(for question: PinentryDialogue.Question, terminalPath: String?) {
    self.question = question
    terminal = terminalPath.flatMap(Self.openTerminal)
  }

  static func erase(for key: Keygrip) async {
    guard let token = try? await client.state(of: key.app).token, !token.isLasting else { return }
    _ = try? await client.deleteToken(for: key.app)
  }

  /// Returns the passphrase after a touch. It does not prompt if none is stored.
  func release() async -> Secret? {
    if isForwarded { return nil }
    let app = question.key.app
    guard let token = try? await Self.client.state(of: app).token else { return nil }
    if token.isRevoked || token.isLasting { return nil }
    do {
      // The name in the request is the client's own choice.
      let reason = PinentryMessage.useReason(key: token.account ?? question.key.digits)
      let released = try await askForTouch(reason, skipHint: PinentryMessage.enterToType) { prompt in
        try await Self.client.token(for: app, prompt: prompt)
      }
      return released.secret
    } catch {
      if error.reason != .passwordChosen, error.reason != .cancelled {
        note(error.message)
      }
      return nil
    }
  }

  /// Stores the passphrase after a touch, unless one is stored already.
  func offerToStore(_ passphrase: Secret) async {
    if isForwarded { return }
    let app = question.key.app
    guard let state = try? await Self.client.state(of: app) else { return }
    if let token = state.token, !token.isRevoked { return }
    let keyName = question.keyName
    do {
      let reason = PinentryMessage.storeReason(key: keyName)
      _ = try await askForTouch(reason, skipHint: PinentryMessage.enterToSkip, timeout: Self.offerTime) { prompt in
        try await Self.client.storeToken(passphrase, for: app, account: keyName, lifetime: .unlimited, prompt: prompt)
      }
    } catch {
      note(PinentryMessage.notStored(reason: error.reason.rawValue).text)
    }
  }

  /// An ssh passes on the requests of another machine, of which only the usual pinentry warns.
  private var isForwarded: Bool {
    ClientProcess(pid: question.clientPID)?.isSSH ?? false
  }

  private func askForTouch<Value: Sendable>(
    _ reason: Message,
    skipHint: Message,
    timeout: Duration? = nil,
    call: @escaping @EventLoop @Sendable (Prompt) async throws -> Value
  ) async throws(Refusal) -> Value {
    let touch = SkippableTouch(reason: reason, skipHint: skipHint, output: terminal?.descriptor, keyboard: terminal)
    let clientPID = question.clientPID
    // gpg-agent does not always tell a pinentry that its client has gone.
    let clientHandle = Descriptor(number: pidfd_open(clientPID, 0))
    let clientWatch = Watch(readable: clientHandle.number) {
      self.clientHasEnded = true
      touch.skip()
    }
    defer {
      clientWatch?.cancel()
      clientHandle.close()
    }
    return try await touch.run { basePrompt in
      var prompt = basePrompt
      prompt.clientPID = clientPID
      prompt.timeout = timeout
      return try await call(prompt)
    }
  }

  private func note(_ text: String) {
    if clientHasEnded { return }
    try? terminal?.descriptor.write(lines: ["fingerkey: " + text])
  }

  /// The terminal stays open until this process ends. A path that names anything else is not written to.
  private static func openTerminal(at path: String) -> Terminal? {
    let descriptor = Descriptor(number: open(path, O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK))
    if descriptor.isTerminal { return Terminal(descriptor: descriptor) }
    descriptor.close()
    return nil
  }
}
