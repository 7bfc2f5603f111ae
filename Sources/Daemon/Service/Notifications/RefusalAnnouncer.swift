import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem

/// Sends the event `refused`, which gives a caller the identities of an error's sentences.
@EventLoop
struct RefusalAnnouncer {
  let bus: Bus
  let floodDetector: FloodDetector

  /// The caller has to send the error next. The error is complete without this event.
  func announce(_ refusal: Refusal, to sender: String) {
    if refusal.details.isEmpty { return }
    // An overloaded service must not send two messages for each call that it refuses.
    if floodDetector.isFlooded { return }
    if refusal.has(ServiceMessage.tooManyRequests) { return }
    bus.emitProgress(RefusedPayload(messages: refusal.details), to: sender)
  }
}
