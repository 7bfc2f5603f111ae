import FingerKeyCore
import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySystem
import Fprint

/// A method call from its arrival to its one answer.
///
/// Its task may go on after the answer, to release the reader.
@EventLoop
final class ActiveCall {
  /// The unique name of the caller's connection.
  let sender: String
  /// The uid of the account that the call is about, once that is known.
  var ownerUID: UInt32?
  /// The task that `interrupt` cancels. It stays nil for work that must go on if the caller leaves.
  var task: Task<Void, Never>?
  /// Runs just after the answer has been sent. It gets the refusal, or nil after a success.
  var afterAnswer: @EventLoop (Refusal?) -> Void = { _ in }
  /// A connection to fprintd that no scan has taken yet.
  var earlySession: OpeningSession?
  private(set) var isAnswered: Bool = false
  /// Why the call is being ended from outside, if it is.
  private(set) var interruption: Refusal?
  private let incoming: IncomingCall
  private let refusalAnnouncer: RefusalAnnouncer

  init(_ incoming: IncomingCall, refusalAnnouncer: RefusalAnnouncer) {
    self.incoming = incoming
    self.refusalAnnouncer = refusalAnnouncer
    sender = incoming.sender
  }

  /// Sends the results, unless the call already has its answer.
  ///
  /// Such an answer to `SignIn` signs the user in. So a method that needs a touch must leave this to
  /// `AuthenticationCoordinator`, which answers only with a `Grant`.
  func answer(_ values: [BusValue] = []) {
    if isAnswered { return }
    isAnswered = true
    incoming.reply(values)
    afterAnswer(nil)
  }

  /// Sends the error, unless the call already has its answer.
  func refuse(_ thrown: Refusal) {
    if isAnswered { return }
    isAnswered = true
    var refusal = thrown
    // An interrupted task knows only that it was cancelled. The interruption says why.
    if thrown.reason == .cancelled, let interruption {
      refusal = interruption
    }
    refusalAnnouncer.announce(refusal, to: sender)
    incoming.fail(BusError(name: refusal.reason.errorName, message: refusal.message))
    afterAnswer(refusal)
  }

  /// Asks the task to stop. The task still sends the answer itself, so that it first counts a miss
  /// that has already arrived.
  func interrupt(_ refusal: Refusal) {
    guard let task else { return }
    if isAnswered { return }
    // The first reason stays.
    if interruption != nil { return }
    interruption = refusal
    task.cancel()
  }

  /// Throws the interruption, if there was one.
  func requireNotInterrupted() throws(Refusal) {
    if let interruption { throw interruption }
  }
}
