import FingerKeyCore
import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySystem

/// A method call from its arrival to its one answer. The work may go on after that, to give the reader back.
@EventLoop
final class Call {
  let sender: String
  /// The account that it is about, once that is known.
  var subject: UInt32?
  /// Cancelled by `interrupt`. Nil for work that must go on even if its caller leaves.
  var task: Task<Void, Never>?
  /// Hears the outcome just after the caller has: nil for success.
  var afterAnswer: @EventLoop (Refusal?) -> Void = { _ in }
  private(set) var isAnswered: Bool = false
  /// Why it is being ended from outside.
  private(set) var interruption: Refusal?
  private let incoming: IncomingCall

  init(_ incoming: IncomingCall) { (self.incoming, sender) = (incoming, incoming.sender) }

  func answer(_ values: [BusValue] = []) {
    guard !exchange(&isAnswered, with: true) else { return }
    incoming.reply(values)
    afterAnswer(nil)
  }

  func refuse(_ refusal: Refusal) {
    guard !exchange(&isAnswered, with: true) else { return }
    let refusal = refusal.reason == .cancelled ? interruption ?? refusal : refusal
    incoming.fail(BusError(name: refusal.reason.errorName, message: refusal.message))
    afterAnswer(refusal)
  }

  /// Asks the work to stop. It still answers for itself, so that a miss that has already come is counted first.
  func interrupt(_ refusal: Refusal) {
    guard let task, !isAnswered, interruption == nil else { return }
    interruption = refusal
    task.cancel()
  }
}
