import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

/// The connections that have called `WatchActivity`. They do not keep the service running.
@EventLoop
final class ActivityWatchers {
  private struct ActivityWatcher {
    let sender: String
    let caller: Caller
    let uid: UInt32
  }

  private static let limitPerUser: Int = 8

  private let platform: any Platform
  /// The oldest comes first.
  private var watchers: [ActivityWatcher] = []

  init(platform: any Platform) {
    self.platform = platform
  }

  var isEmpty: Bool { watchers.isEmpty }

  /// At the limit, the user's oldest watcher is removed.
  func add(_ call: IdentifiedCall) {
    remove(call.sender)
    let ownWatchers = watchers.filter { $0.uid == call.owner.uid }
    if ownWatchers.count >= Self.limitPerUser, let oldest = ownWatchers.first {
      remove(oldest.sender)
    }
    watchers.append(ActivityWatcher(sender: call.sender, caller: call.caller, uid: call.owner.uid))
  }

  /// - Returns: The uid of the watcher's user, or nil if the connection was not a watcher.
  @discardableResult
  func remove(_ sender: String) -> UInt32? {
    guard let index = watchers.firstIndex(where: { $0.sender == sender }) else { return nil }
    return watchers.remove(at: index).uid
  }

  /// The connections of the user's watchers that can see the keyboard and the mouse in front.
  func connections(of owner: Owner, under settings: Settings) -> [String] {
    let usable = watchers.filter { watcher in
      guard watcher.uid == owner.uid else { return false }
      return platform.isAtMachine(watcher.caller, for: owner.uid, settings: settings)
    }
    return usable.map(\.sender)
  }
}
