import FingerKeyCore
import FingerKeyDBus
import FingerKeyPolicy
import FingerKeySystem
import Fprint

/// The results of a call that needed a touch. Only `UnconfirmedMatch.commit` can create one.
struct Grant {
  let values: [BusValue]

  fileprivate init(_ values: [BusValue]) {
    self.values = values
  }
}

/// A match that fprintd has reported, while the reader is still claimed.
///
/// It allows nothing until `commit` has asked the policy again.
@EventLoop
struct UnconfirmedMatch {
  let prompt: ActivePrompt
  /// The digest of the prints that fprintd compared the finger with.
  let scannedEnrollment: Digest
  /// It is nil where the account password or an approval has taken the place of the touch.
  let fprintd: FprintdSession?
  let store: UserStateStore

  /// Makes the whole decision again, lets `makeResults` create the answer, and stores its changes.
  ///
  /// `makeResults` gets the binding for a new credential. Nothing waits between the decision and the
  /// answer: the only wait here comes first, and a handler must return the grant at once.
  func commit(
    _ makeResults: (inout RequestState, Binding) throws(Refusal) -> [BusValue] = { _, _ in [] }
  ) async throws(Refusal) -> Grant {
    let call = prompt.call
    let request = prompt.request
    try await call.reloadSlowInputs()

    try prompt.requireNotInterrupted()
    if let failure = fprintd?.failure {
      throw Refusal(fprint: failure)
    }

    // Only new trust waits for the disk. If a power cut loses the date of use or the cleared
    // count of misses, the policy only becomes stricter.
    let isDurable = request.purpose == .create || request.purpose == .trust
    return try store.update(for: call, durable: isDurable) { state throws(Refusal) in
      try prompt.requireHostMayAsk(in: state)
      let binding = try state.acceptMatch(of: scannedEnrollment, for: request)
      return Grant(try makeResults(&state, binding))
    }
  }
}
