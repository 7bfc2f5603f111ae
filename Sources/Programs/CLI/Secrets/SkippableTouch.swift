import FingerKey
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// One request for a touch on behalf of another program.
///
/// Ctrl-C would end that program too, so Enter on its terminal ends just the request.
@EventLoop
final class SkippableTouch {
  /// Whether the request is written to `output` even while the desktop's prompt shows it.
  var repeatsDesktopPrompt: Bool = false

  private let reason: Message
  private let skipHint: Message
  private let output: Descriptor?
  /// Where Enter may be pressed.
  private let keyboard: Terminal?

  private var cancelCall: (() -> Void)?
  private var enterWatch: Watch?
  private var hasShownReason: Bool = false
  private var wasSkipped: Bool = false

  init(reason: Message, skipHint: Message, output: Descriptor?, keyboard: Terminal?) {
    self.reason = reason
    self.skipHint = skipHint
    self.output = output
    self.keyboard = keyboard
  }

  /// Runs `call` with a prompt. It throws `passwordChosen` after Enter.
  func run<Value: Sendable>(
    _ call: @escaping @EventLoop @Sendable (Prompt) async throws -> Value
  ) async throws(Refusal) -> Value {
    let prompt = Prompt(reason: reason.text) { progress in
      EventLoop.start { self.show(progress) }
    }
    let work = Task { try await call(prompt) }
    cancelCall = { work.cancel() }
    let result = await withTaskCancellationHandler {
      await work.result
    } onCancel: {
      work.cancel()
    }
    cancelCall = nil
    enterWatch?.cancel()

    do {
      return try result.get()
    } catch {
      if wasSkipped { throw Refusal(.passwordChosen) }
      throw error as? Refusal ?? Refusal.stopped
    }
  }

  /// Ends the request as Enter does.
  func skip() {
    wasSkipped = true
    enterWatch?.cancel()
    cancelCall?()
  }

  private func show(_ progress: TouchProgress) {
    let hasEnded = cancelCall == nil
    if hasEnded { return }
    if progress.isOnDesktop, !repeatsDesktopPrompt { return }
    if !hasShownReason {
      hasShownReason = true
      watchForEnter()
      let sentences = enterWatch == nil ? [reason] : [reason, skipHint]
      try? output?.write(lines: [sentences.text])
    }
    try? output?.write(lines: [progress.message])
  }

  private func watchForEnter() {
    guard let keyboard, Self.isFree(keyboard) else { return }
    enterWatch = Watch(readable: keyboard.descriptor.number) {
      // The line may be a password that was typed out of habit, so it must not reach the shell.
      tcflush(keyboard.descriptor.number, TCIFLUSH)
      self.skip()
    }
  }

  /// Whether what is typed from now on can only be meant for this request.
  private static func isFree(_ terminal: Terminal) -> Bool {
    // A shell's prompt, an editor and a pager all read single keys. A question for a password has turned echo off.
    let lineMode = tcflag_t(ICANON | ECHO)
    guard let modes = terminal.modes, modes.c_lflag & lineMode == lineMode else { return false }
    // This was typed ahead for another program.
    if terminal.descriptor.hasInput { return false }
    // Only a process's own terminal reports its foreground job.
    let foregroundJob = tcgetpgrp(terminal.descriptor.number)
    return foregroundJob < 0 || foregroundJob == getpgrp()
  }
}
