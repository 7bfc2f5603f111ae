import FingerKeyCore
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyVault

/// Connections that may replace, once, the token that a touch has just given them.
@EventLoop
final class RefreshPermits {
  struct Permit {
    let owner: Owner
    let id: CredentialID
    /// What was released. If anything else is stored by then, the permit is void.
    let released: UnsealedCredential
  }

  /// A permit holds a token and its key, so there are only so many.
  private static let mostPerUser: Int = 16

  private var permits: [String: (permit: Permit, timer: Watch)] = [:]

  var isEmpty: Bool { permits.isEmpty }

  /// A connection has one permit at a time, for five minutes.
  func allow(_ sender: String, _ permit: Permit, onExpiry: @escaping @EventLoop () -> Void) throws(Refusal) {
    forget(sender)
    guard permits.values.count(where: { $0.permit.owner == permit.owner }) < Self.mostPerUser else {
      throw Refusal(.busy, "Too many refreshes are under way; finish one, then try again.")
    }
    let timer = Watch(at: timeSinceBoot() + .seconds(Limits.refreshSeconds)) {
      self.forget(sender)
      onExpiry()
    }
    permits[sender] = (permit, timer)
  }

  func take(from sender: String) -> Permit? {
    let entry = permits.removeValue(forKey: sender)
    entry?.timer.cancel()
    return entry?.permit
  }

  @discardableResult
  func forget(_ sender: String) -> Bool { take(from: sender) != nil }
}
