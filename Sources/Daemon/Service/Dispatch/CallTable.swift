import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem

/// The calls that are under way, and the limits on their number.
@EventLoop
struct CallTable {
  static let tooManyRequests: Refusal = Refusal(.busy, ServiceMessage.tooManyRequests)

  /// The limit for one connection, and also for one account. A flood of calls about one user then
  /// leaves room for the other users.
  private static let callsAtOnce: Int = 16

  private var calls: [ActiveCall] = []

  var isEmpty: Bool { calls.isEmpty }

  /// Whether many calls are waiting to be identified.
  ///
  /// A call counts against no account until the bus has said whose it is, and a flood delays that
  /// answer. So in this state each connection can add only one such call, and only a small one.
  var isCrowded: Bool {
    let unidentified = calls.count { $0.ownerUID == nil }
    return unidentified >= Self.callsAtOnce
  }

  mutating func add(_ call: ActiveCall) {
    calls.append(call)
  }

  mutating func remove(_ call: ActiveCall) {
    calls.removeAll { $0 === call }
  }

  func requireRoom(forConnection sender: String) throws(Refusal) {
    let ownCalls = calls.lazy.filter { $0.sender == sender }
    if ownCalls.count >= Self.callsAtOnce {
      throw Self.tooManyRequests
    }
    let hasUnidentifiedCall = ownCalls.contains { $0.ownerUID == nil }
    if hasUnidentifiedCall, isCrowded {
      throw Self.tooManyRequests
    }
  }

  func requireRoom(forAccount uid: UInt32) throws(Refusal) {
    let count = calls.count { $0.ownerUID == uid }
    if count >= Self.callsAtOnce {
      throw Self.tooManyRequests
    }
  }

  func interrupt(from sender: String, with refusal: Refusal) {
    for call in calls where call.sender == sender {
      call.interrupt(refusal)
    }
  }

  func interruptAll(with refusal: Refusal) {
    for call in calls {
      call.interrupt(refusal)
    }
  }
}
