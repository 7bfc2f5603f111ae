import FingerKeyCore
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyVault

/// Lets one prompt at a time use the readers.
@EventLoop
final class ReaderArbiter {
  /// How long a prompt waits for the previous one to release the reader. A finger that rests on the
  /// reader delays that by 2 s.
  private static let handOverTimeout: Duration = .seconds(8)

  /// The prompt that holds the reader. It may already have its answer, and only be releasing it.
  private(set) var currentPrompt: ActivePrompt?
  /// Is called whenever the reader has become free.
  var onRelease: @EventLoop () -> Void = {}
  private var waiters: [Mailbox<Bool>] = []

  /// Makes `prompt` the current one. The caller has to call `release` afterwards.
  ///
  /// It ends the scan of a prompt that it outranks. Otherwise it is refused if the reader is in use,
  /// and waits only for a prompt that is already ending.
  func take(for prompt: ActivePrompt) async throws(Refusal) {
    let deadline = timeSinceBoot() + Self.handOverTimeout
    while let holder = currentPrompt {
      if prompt.outranks(holder) {
        holder.interruptScan(Self.refusal(of: holder, outrankedBy: prompt))
      }
      guard holder.isEnding else {
        throw Self.refusal(becauseOf: holder, for: prompt.call.owner)
      }
      try await waitForRelease(until: deadline)
    }
    if Task.isCancelled {
      throw Refusal(.cancelled)
    }
    currentPrompt = prompt
  }

  /// The current prompt, unless `prompt` can take the reader from it.
  func holder(thatKeepsOut prompt: ActivePrompt) -> ActivePrompt? {
    guard let holder = currentPrompt else { return nil }
    if holder.isEnding { return nil }
    if prompt.outranks(holder) { return nil }
    return holder
  }

  func release() {
    currentPrompt = nil
    for waiter in exchange(&waiters, with: []) {
      waiter.post(true)
    }
    onRelease()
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

  static func refusal(becauseOf holder: ActivePrompt, for owner: Owner) -> Refusal {
    Refusal(.busy, busyMessage(about: holder, for: owner))
  }

  private static func refusal(of holder: ActivePrompt, outrankedBy prompt: ActivePrompt) -> Refusal {
    if holder.keepsListening { return refusal(becauseOf: prompt, for: holder.call.owner) }
    return Refusal(.busy, ServiceMessage.readerTakenByLockScreen)
  }

  /// Names the program that holds the reader. A user does not learn what another user runs.
  private static func busyMessage(about holder: ActivePrompt, for owner: Owner) -> Message {
    guard holder.call.owner == owner else {
      return ServiceMessage.readerUsedByAnotherUser
    }
    let program = (holder.call.deviceHolder ?? holder.call.caller).shortName
    guard let app = holder.request.id.app else {
      return ServiceMessage.readerUsedByProgram(program: program)
    }
    return ServiceMessage.readerUsedForApp(program: program, app: app.name)
  }
}
