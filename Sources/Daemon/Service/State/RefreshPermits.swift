import FingerKeyCore
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

/// The right to replace, once, the token that a touch has just released.
struct RefreshPermit {
  let owner: Owner
  let id: CredentialID
  /// What was released. If anything else has been stored since, the permit is not valid.
  let released: UnsealedCredential
}

/// The refresh permits of all connections. A connection has one at a time, for five minutes.
@EventLoop
final class RefreshPermits {
  private struct TimedPermit {
    let permit: RefreshPermit
    let expiryTimer: Watch
  }

  /// Runs after a permit has expired, as the service may then be idle.
  var onExpiry: @EventLoop () -> Void = {}
  private var permitsBySender: [String: TimedPermit] = [:]

  var isEmpty: Bool { permitsBySender.isEmpty }

  /// Gives a connection a permit, in place of any that it has.
  func grant(_ permit: RefreshPermit, to sender: String) throws(Refusal) {
    _ = take(from: sender)
    let ownersPermits = permitsBySender.values.count { $0.permit.owner == permit.owner }
    guard ownersPermits < RefreshLimits.permitsPerUser else {
      throw Refusal(.busy, ServiceMessage.tooManyRefreshes)
    }
    let timer = Watch(at: timeSinceBoot() + RefreshLimits.permitLifetime) {
      _ = self.take(from: sender)
      self.onExpiry()
    }
    permitsBySender[sender] = TimedPermit(permit: permit, expiryTimer: timer)
  }

  /// Removes the connection's permit, and returns it.
  func take(from sender: String) -> RefreshPermit? {
    guard let entry = permitsBySender.removeValue(forKey: sender) else { return nil }
    entry.expiryTimer.cancel()
    return entry.permit
  }
}
