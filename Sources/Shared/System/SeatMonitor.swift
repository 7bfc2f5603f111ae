internal import CFingerKeySystemd

/// Reports changes to logind's sessions or seats, through `sd_login_monitor`.
///
/// The monitor stays open for as long as the service runs, because closing it is slow.
@EventLoop
package final class SeatMonitor {
  package enum Category: String {
    case session
    /// This includes which session is in front.
    case seat
  }

  private let category: Category
  private var monitor: OpaquePointer?

  package init(of category: Category) {
    self.category = category
  }

  /// Calls `handler` after each change from here on, until the watch is cancelled.
  ///
  /// - Returns: The watch, or nil if the monitor cannot be opened.
  package func watch(_ handler: @escaping @EventLoop () -> Void) -> Watch? {
    if monitor == nil {
      let status = sd_login_monitor_new(category.rawValue, &monitor)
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
