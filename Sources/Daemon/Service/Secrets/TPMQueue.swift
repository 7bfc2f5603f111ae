import FingerKeyCore
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeySystem
import FingerKeyVault

/// Runs TPM jobs one at a time, on another thread so that the event loop goes on.
@EventLoop
final class TPMQueue {
  private static let drainTimeout: Duration = .milliseconds(500)

  private var lastJob: Task<Void, Never>?

  /// Queues a job for a call. The job is dropped if the call has its answer before the job's turn.
  ///
  /// - Parameters:
  ///   - failureEndsCall: Whether a failure ends the prompt at once, so that no touch is wasted.
  ///   - handleFailure: Turns the TPM's error into the refusal. It runs on the event loop.
  func start<Value: Sendable>(
    for call: IdentifiedCall,
    failureEndsCall: Bool = true,
    handleFailure: @escaping @EventLoop (TPMError) -> Refusal = { Refusal(tpm: $0) },
    job: @escaping @Sendable () throws(TPMError) -> Value
  ) -> Pending<Value> {
    let pending = Pending<Value>()
    let previousJob = lastJob
    lastJob = EventLoop.start {
      await previousJob?.value
      if call.active.isAnswered { return }
      do throws(TPMError) {
        let value = try await EventLoop.offload(job)
        pending.finish(with: .success(value))
      } catch {
        let refusal = handleFailure(error)
        pending.finish(with: .failure(refusal))
        if failureEndsCall {
          call.interrupt(refusal)
        }
      }
    }
    return pending
  }

  /// Queues a job that must run whatever has become of its call.
  func cleanUp(_ job: @escaping @Sendable () -> Void) {
    let previousJob = lastJob
    lastJob = EventLoop.start {
      await previousJob?.value
      await EventLoop.offload(job)
    }
  }

  /// Waits for the queued jobs, unless the TPM has stopped answering. Not every TPM unloads a key at a disconnection.
  func drain() async {
    let done = Mailbox<Bool>()
    EventLoop.start { [lastJob] in
      await lastJob?.value
      done.post(true)
    }
    _ = await done.next(until: timeSinceBoot() + Self.drainTimeout)
  }
}

extension Refusal {
  init(tpm error: TPMError) {
    switch error {
    case .ownerPassword:
      self.init(.keyUnavailable, ServiceMessage.tpmHasOwnerPassword)
    case .noPersistentKey:
      self.init(.keyUnavailable, ServiceMessage.tpmStorageKeyIsGone)
    case .lost, .unavailable, .pcrChanged:
      self.init(.keyUnavailable)
    }
  }
}
