import FingerKeyCore
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyVault

/// Lets one prompt at a time use the readers.
@EventLoop
final class ReaderTurns {
  /// How long a prompt waits for the previous one to release the reader. A finger that rests on the
  /// reader delays that by 2 s.
  private static let handOverTimeout: Duration = .seconds(8)

  /// The prompt that holds the reader. It may already have its answer, and only be releasing it.
  private(set) var currentPrompt: ActivePrompt?
  private var currentOrigin: Origin = Origin()
  private var waiters: [Mailbox<Bool>] = []

  /// Makes `prompt` the current one. The caller has to call `release` afterwards.
  ///
  /// A lock screen ends the same user's prompt. Any other prompt is refused if the reader is in use,
  /// and waits only for a prompt that is already ending.
  func take(for prompt: ActivePrompt, from origin: Origin) async throws(Refusal) {
    let owner = prompt.call.owner
    let deadline = timeSinceBoot() + Self.handOverTimeout
    while let holder = currentPrompt {
      if holder.call.owner == owner, origin.takesReader(from: currentOrigin) {
        holder.call.interrupt(Refusal(.busy, ServiceMessage.readerTakenByLockScreen))
      }
      guard holder.isEnding else {
        throw Refusal(.busy, Self.busyMessage(about: holder, for: owner))
      }
      try await waitForRelease(until: deadline)
    }
    if Task.isCancelled {
      throw Refusal(.cancelled)
    }
    currentPrompt = prompt
    currentOrigin = origin
  }

  func release() {
    currentPrompt = nil
    for waiter in exchange(&waiters, with: []) {
      waiter.post(true)
    }
  }

  private func waitForRelease(until deadline: Duration) async throws(Refusal) {
    let waiter = Mailbox<Bool>()
    waiters.append(waiter)
    if await waiter.next(until: deadline) != nil { return }
    if Task.isCancelled {
      throw Refusal(.cancelled)
    }
    throw Refusal(.busy, ServiceMessage.readerStillFinishing)
  }

  /// Names the program that holds the reader. A user does not learn what another user runs.
  private static func busyMessage(about holder: ActivePrompt, for owner: Owner) -> Message {
    guard holder.call.owner == owner else {
      return ServiceMessage.readerUsedByAnotherUser
    }
    let program = holder.call.caller.shortName
    guard let app = holder.request.id.app else {
      return ServiceMessage.readerUsedByProgram(program: program)
    }
    return ServiceMessage.readerUsedForApp(program: program, app: app.name)
  }
}
