import FingerKeyDBus
import FingerKeyPlatform
import FingerKeySystem

/// Notices during a prompt that its user may have left the seat or locked the screen.
@EventLoop
struct SeatWatcher {
  let bus: Bus
  let platform: any Platform

  /// Calls `onChange` when any session or the call's screen lock changes, until the task is
  /// cancelled.
  func watch(for call: IdentifiedCall, onChange: @escaping @EventLoop () -> Void) async {
    if Task.isCancelled { return }
    let changes = Mailbox<Bool>()
    let sessionWatch = platform.watchSeats {
      onChange()
      changes.post(true)
    }
    let lockSubscription = try? LockedHint.watch(on: bus) { changes.post(true) }
    defer {
      sessionWatch?.cancel()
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
}
