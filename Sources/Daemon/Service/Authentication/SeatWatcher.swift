import FingerKeyDBus
import FingerKeyPlatform
import FingerKeySystem

/// Notices during a prompt or an approval that its user may have left the seat or locked the screen.
@EventLoop
final class SeatWatcher {
  private let bus: Bus
  private let platform: any Platform
  /// The platform has only one watch, so all prompts share it.
  private var sessionWatch: Watch?
  private var sessionHandlers: [ObjectIdentifier: @EventLoop () -> Void] = [:]

  init(bus: Bus, platform: any Platform) {
    self.bus = bus
    self.platform = platform
  }

  /// Calls `onChange` when any session or the call's screen lock changes, until the task is
  /// cancelled.
  func watch(for call: IdentifiedCall, onChange: @escaping @EventLoop () -> Void) async {
    if Task.isCancelled { return }
    let changes = Mailbox<Bool>()
    addSessionHandler(for: changes) {
      onChange()
      changes.post(true)
    }
    let lockSubscription = try? bus.watchScreenLocks { changes.post(true) }
    defer {
      removeSessionHandler(for: changes)
      lockSubscription?.cancel()
    }

    // The first reading covers the time before the watch began.
    repeat {
      changes.clear()
      let previousLock = call.screenLock
      await call.reloadScreenLock()
      if call.screenLock != previousLock {
        onChange()
      }
    } while await changes.next() != nil
  }

  /// Reports each change of any session, and of any session's screen lock, until the task is cancelled.
  func watch(
    onSessionChange: @escaping @EventLoop () -> Void,
    onLockChange: @escaping @EventLoop () -> Void
  ) async {
    // Nothing is ever posted, so only cancelling ends the wait.
    let never = Mailbox<Bool>()
    addSessionHandler(for: never, onSessionChange)
    defer { removeSessionHandler(for: never) }
    guard let lockSubscription = try? bus.watchScreenLocks(onLockChange) else {
      // A lock could go unnoticed.
      onLockChange()
      return
    }
    defer { lockSubscription.cancel() }
    _ = await never.next()
  }

  private func addSessionHandler(for watcher: AnyObject, _ handler: @escaping @EventLoop () -> Void) {
    sessionHandlers[ObjectIdentifier(watcher)] = handler
    guard sessionWatch == nil else { return }
    sessionWatch = platform.watchSeats {
      for handler in self.sessionHandlers.values {
        handler()
      }
    }
  }

  private func removeSessionHandler(for watcher: AnyObject) {
    sessionHandlers[ObjectIdentifier(watcher)] = nil
    if sessionHandlers.isEmpty {
      sessionWatch.take()?.cancel()
    }
  }
}
