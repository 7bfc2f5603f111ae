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
  /// How long a system prompt may take to subscribe after the service has started.
  private static let subscriptionTimeout: Duration = .seconds(2)

  private let bus: Bus
  private let platform: any Platform
  /// The oldest comes first.
  private var subscribers: [DesktopSubscriber] = []
  private var waiters: [Mailbox<Bool>] = []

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
    for waiter in waiters {
      waiter.post(true)
    }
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
    viewers(of: owner, under: settings) { $0.isAtMachine }
  }

  /// The same, without those whose desktop may be on a console that is not showing.
  func visibleViewers(of owner: Owner, under settings: Settings) -> [String] {
    viewers(of: owner, under: settings) { $0.isAtMachine && !$0.screenMayBeHidden }
  }

  /// Gives a system prompt the time to subscribe, if none has. The result is empty if none does.
  func waitForVisibleViewers(of owner: Owner, under settings: Settings) async -> [String] {
    let waiter = Mailbox<Bool>()
    waiters.append(waiter)
    defer { waiters.removeAll { $0 === waiter } }

    let deadline = timeSinceBoot() + Self.subscriptionTimeout
    repeat {
      let viewers = visibleViewers(of: owner, under: settings)
      if !viewers.isEmpty { return viewers }
    } while await waiter.next(until: deadline) != nil
    return []
  }

  private func viewers(of owner: Owner, under settings: Settings, where isWanted: (Origin) -> Bool) -> [String] {
    let viewers = subscribers.filter { subscriber in
      guard subscriber.showsPrompts else { return false }
      guard subscriber.owner == owner else { return false }
      let caller = subscriber.caller
      return isWanted(platform.origin(of: caller, for: owner.uid, declaration: HostDeclaration(), settings: settings))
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
