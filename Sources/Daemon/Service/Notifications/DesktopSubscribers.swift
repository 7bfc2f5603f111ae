import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

/// The programs on users' desktops that have subscribed: settings windows and the system prompt.
///
/// Nothing waits for them, and they do not keep the service running. They subscribe again when it
/// next starts.
@EventLoop
final class DesktopSubscribers {
  private struct DesktopSubscriber {
    let sender: String
    let caller: Caller
    let owner: Owner
    let showsPrompts: Bool
  }

  private static let limitPerUser: Int = 8

  private let bus: Bus
  private let platform: any Platform
  /// The oldest comes first.
  private var subscribers: [DesktopSubscriber] = []

  init(bus: Bus, platform: any Platform) {
    self.bus = bus
    self.platform = platform
  }

  func add(_ call: IdentifiedCall, showsPrompts: Bool) {
    remove(call.sender)
    removeOldestIfFull(of: call.owner)
    let subscriber = DesktopSubscriber(
      sender: call.sender,
      caller: call.caller,
      owner: call.owner,
      showsPrompts: showsPrompts)
    subscribers.append(subscriber)
  }

  func remove(_ sender: String) {
    subscribers.removeAll { $0.sender == sender }
  }

  func announceChange(for owner: Owner) {
    for subscriber in subscribers where subscriber.owner == owner {
      bus.emitChanged(to: subscriber.sender)
    }
  }

  /// The connections of the user's system prompts that are still running where the user sees them.
  func promptViewers(of owner: Owner, under settings: Settings) -> [String] {
    let viewers = subscribers.filter { subscriber in
      guard subscriber.showsPrompts else { return false }
      guard subscriber.owner == owner else { return false }
      return platform.isAtMachine(subscriber.caller, for: owner.uid, settings: settings)
    }
    return viewers.map(\.sender)
  }

  /// The oldest subscriber is removed in favour of a new one, because the service does not notice a
  /// subscriber that leaves while it is idle. A system prompt is removed last.
  private func removeOldestIfFull(of owner: Owner) {
    let ownSubscribers = subscribers.filter { $0.owner == owner }
    guard ownSubscribers.count >= Self.limitPerUser else { return }
    let oldestWindow = ownSubscribers.first { !$0.showsPrompts }
    guard let oldest = oldestWindow ?? ownSubscribers.first else { return }
    remove(oldest.sender)
  }
}
