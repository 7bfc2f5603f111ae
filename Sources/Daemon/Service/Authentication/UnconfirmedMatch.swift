import FingerKeyDBus
import FingerKeyPolicy
import FingerKeySystem
import Fprint

/// The answer to a call that needed a touch.
struct Grant {
  let values: [BusValue]

  fileprivate init(_ values: [BusValue]) { self.values = values }
}

/// A real match, while the reader is still claimed. It is worth nothing until `commit` has asked the policy again.
@EventLoop
struct UnconfirmedMatch {
  let attempt: PromptSession
  /// The prints that fprintd compared the finger with.
  let scanned: Digest
  /// Nil where the account password has stood in for the touch.
  let session: Session?
  let store: UserStateStore

  /// Decides everything anew, lets `body` make the answer, and stores what it changed. `body` gets the binding for a
  /// new credential. Nothing waits between the decision and the answer.
  func commit(
    _ body: (inout RequestState, Binding) throws(Refusal) -> [BusValue] = { _, _ in [] }
  ) async throws(Refusal) -> Grant {
    let (request, ask) = (attempt.request, attempt.ask)
    try await request.readSlowFacts()
    if let interruption = request.call.interruption { throw interruption }
    if let interruption = session?.interruption { throw Refusal(fprint: interruption) }
    // Losing the date of use or the cleared count to a power cut errs on the safe side, so only making waits for disk.
    return try store.change(for: request, durable: ask.purpose == .create) { snapshot throws(Refusal) in
      let binding: Binding
      do throws(Refusal) {
        binding = try snapshot.ledger.acceptMatch(of: scanned, for: ask, given: snapshot.facts)
      } catch {
        throw snapshot.explained(error, of: ask.id.kind)
      }
      return Grant(try body(&snapshot, binding))
    }
  }
}
