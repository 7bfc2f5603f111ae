import FingerKeyCore
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeySystem
import FingerKeyVault
import Fprint

/// The `SignIn` calls that keep listening. It passes on to them what happens on the machine.
@EventLoop
final class ListeningCalls {
  let watchers: ActivityWatchers
  private let bus: Bus
  private let platform: any Platform
  private var calls: [ListeningCall] = []
  /// They exist only while there are calls.
  private var subscriptions: [Subscription] = []
  private var isClosed: Bool = false

  init(bus: Bus, platform: any Platform) {
    self.bus = bus
    self.platform = platform
    watchers = ActivityWatchers(platform: platform)
  }

  /// The caller has to call `remove` afterwards.
  func add(_ call: ListeningCall) throws(Refusal) {
    if isClosed { throw Refusal(.serviceUnavailable) }
    if subscriptions.isEmpty {
      do {
        subscriptions = try FprintdChange.watch(on: bus) { self.handle($0) }
        subscriptions.append(try LogindEvent.watch(on: bus) { self.handle($0) })
      } catch {
        unsubscribe()
        throw Refusal(.serviceUnavailable)
      }
    }
    calls.append(call)
  }

  func remove(_ call: ListeningCall) {
    calls.removeAll { $0 === call }
    if calls.isEmpty {
      unsubscribe()
    }
    wakeAll()
  }

  func calls(ofAccount uid: UInt32) -> [ListeningCall] {
    calls.filter { $0.prompt.call.owner.uid == uid }
  }

  func wakeAll() {
    for call in calls {
      call.wake()
    }
  }

  /// Ends the user's calls, because the screen was unlocked in another way.
  func cancelCalls(ofAccount uid: UInt32) {
    for call in calls(ofAccount: uid) {
      call.prompt.call.interrupt(Refusal(.cancelled))
    }
  }

  /// Ends every call and refuses new ones. A service that has given up its name must exit soon,
  /// because the next one cannot start until then.
  func close() {
    isClosed = true
    for call in calls {
      call.prompt.call.interrupt(Refusal(.serviceUnavailable))
    }
  }

  /// Lets a resting call go over to short turns if this connection was its last watcher.
  func removeConnection(_ name: String) {
    guard let uid = watchers.remove(name) else { return }
    for call in calls(ofAccount: uid) {
      call.wake()
    }
  }

  private func unsubscribe() {
    for subscription in exchange(&subscriptions, with: []) {
      subscription.cancel()
    }
  }

  private func handle(_ change: FprintdChange) {
    for call in calls {
      call.note(change)
    }
  }

  private func handle(_ event: LogindEvent) {
    for call in calls {
      switch event {
      case .woke:
        call.noteActivity()
      case .lidMoved:
        call.noteLidMoved()
      case .unlocked(let session):
        guard platform.isLocalSession(session, of: call.prompt.call.owner.uid) else { continue }
        call.prompt.call.interrupt(Refusal(.cancelled))
      }
    }
  }
}
