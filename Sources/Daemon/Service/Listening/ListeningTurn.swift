import FingerKeyCore

/// One use of the reader by a call that keeps listening.
struct ListeningTurn {
  let task: Task<Void, Never>
  /// Why the turn is ending, if it is. No match counts after that.
  var interruption: Refusal?
}
