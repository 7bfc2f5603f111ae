import FingerKeyDBus
import FingerKeyPlatform
import FingerKeySystem

/// Notices during a prompt that its user may have left the seat or locked the screen.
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
    addSessionHandler(for: call) {
      onChange()
      changes.post(true)
    }
    let lockSubscription = try? LockedHint.watch(on: bus) { changes.post(true) }
    defer {
      removeSessionHandler(for: call)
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

  private func addSessionHandler(for call: IdentifiedCall, _ handler: @escaping @EventLoop () -> Void) {
    sessionHandlers[ObjectIdentifier(call)] = handler
    guard sessionWatch == nil else { return }
    sessionWatch = platform.watchSeats {
      for handler in self.sessionHandlers.values {
        handler()
      }
    }
  }

  private func removeSessionHandler(for call: IdentifiedCall) {
    sessionHandlers[ObjectIdentifier(call)] = nil
    if sessionHandlers.isEmpty {
      sessionWatch.take()?.cancel()
    }
  }
}
