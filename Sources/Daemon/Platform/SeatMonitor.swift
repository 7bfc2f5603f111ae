internal import CFingerKeySystemd
import FingerKeySystem

/// Reports changes to logind's sessions, through `sd_login_monitor`.
///
/// The monitor stays open for as long as the service runs, because closing it is slow.
@EventLoop
final class SeatMonitor {
  private var monitor: OpaquePointer?

  /// Calls `handler` after each change from here on, until the watch is cancelled.
  ///
  /// - Returns: The watch, or nil if the monitor cannot be opened.
  func watch(_ handler: @escaping @EventLoop () -> Void) -> Watch? {
    if monitor == nil {
      let status = sd_login_monitor_new("session", &monitor)
      guard status >= 0 else { return nil }
    }

    // Discard the changes from before this watch.
    sd_login_monitor_flush(monitor)

    let descriptor = sd_login_monitor_get_fd(monitor)
    return Watch(readable: descriptor) {
      sd_login_monitor_flush(self.monitor)
      handler()
    }
  }
}
