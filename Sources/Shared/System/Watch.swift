internal import CFingerKeySystemd
import Glibc

/// A timer, descriptor or signal that the loop watches (`sd_event_source`). It lives until it is cancelled.
@EventLoop
package final class Watch {
  package enum DescriptorEvent: Sendable {
    case readable
    case writable
    /// The other end of a socket will send no more. Unread input does not hide this.
    case hangUp

    fileprivate var epollMask: UInt32 {
      switch self {
      case .readable: EPOLLIN.rawValue
      case .writable: EPOLLOUT.rawValue
      case .hangUp: EPOLLRDHUP.rawValue
      }
    }
  }

  /// How late a timer may fire. sd-event's default is a quarter of a second.
  private static let timerAccuracy: Duration = .milliseconds(1)

  private var source: OpaquePointer?
  private let handler: @EventLoop () -> Void
  private let firesOnce: Bool

  /// Calls `handler` once, at `deadline` on the clock of `timeSinceBoot`.
  ///
  /// If no timer can be created, the handler is called at once, so that a deadline is never lost.
  @discardableResult
  package init(at deadline: Duration, _ handler: @escaping @EventLoop () -> Void) {
    self.handler = handler
    firesOnce = true
    let callback: sd_event_time_handler_t = { _, _, userData in Watch.fire(userData) }
    let isAdded = addSource { event, source, userData in
      sd_event_add_time(
        event,
        &source,
        CLOCK_BOOTTIME,
        deadline.microseconds,
        Self.timerAccuracy.microseconds,
        callback,
        userData)
    }
    if !isAdded {
      EventLoop.start { handler() }
    }
  }

  /// Calls `handler` whenever `descriptor` can be read or has been closed at the other end.
  ///
  /// The result is nil if the descriptor cannot be watched, as for a regular file.
  package convenience init?(readable descriptor: CInt, _ handler: @escaping @EventLoop () -> Void) {
    self.init(descriptor, for: .readable, handler)
  }

  /// The same for any event. A descriptor can have only one watch at a time.
  package init?(_ descriptor: CInt, for awaited: DescriptorEvent, _ handler: @escaping @EventLoop () -> Void) {
    self.handler = handler
    firesOnce = false
    let callback: sd_event_io_handler_t = { _, _, _, userData in Watch.fire(userData) }
    let isAdded = addSource { event, source, userData in
      sd_event_add_io(event, &source, descriptor, awaited.epollMask, callback, userData)
    }
    guard isAdded else { return nil }
  }

  /// Blocks a signal, and calls `handler` whenever it arrives.
  ///
  /// Use this only in a program that gave its main thread to the loop.
  @discardableResult
  package init?(signal number: CInt, _ handler: @escaping @EventLoop () -> Void) {
    self.handler = handler
    firesOnce = false
    var signals = sigset_t()
    sigemptyset(&signals)
    sigaddset(&signals, number)
    pthread_sigmask(SIG_BLOCK, &signals, nil)
    let callback: sd_event_signal_handler_t = { _, _, userData in Watch.fire(userData) }
    let isAdded = addSource { event, source, userData in
      sd_event_add_signal(event, &source, number, callback, userData)
    }
    guard isAdded else {
      pthread_sigmask(SIG_UNBLOCK, &signals, nil)
      return nil
    }
  }

  /// Stops watching. A second call does nothing.
  package func cancel() {
    guard source != nil else { return }
    source = sd_event_source_disable_unref(source)
    // SAFETY: this balances the retain in `addSource`.
    Unmanaged.passUnretained(self).release()
  }

  /// Calls one of the `sd_event_add_` functions through `add`, and returns whether it succeeded.
  private func addSource(
    _ add: (
      _ event: OpaquePointer,
      _ source: inout OpaquePointer?,
      _ userData: UnsafeMutableRawPointer
    ) -> CInt
  ) -> Bool {
    guard let event = LoopExecutor.shared.event else { return false }
    let reference = Unmanaged.passUnretained(self)
    let status = add(event, &source, reference.toOpaque())
    guard status >= 0 else { return false }
    // SAFETY: sd-event holds our address until `cancel`, so the object must live until then.
    _ = reference.retain()
    return true
  }

  private nonisolated static func fire(_ userData: UnsafeMutableRawPointer?) -> CInt {
    guard let userData else { return 0 }
    let watch = Unmanaged<Watch>.fromOpaque(userData).takeUnretainedValue()
    return EventLoop.callback {
      if watch.firesOnce {
        watch.cancel()
      }
      watch.handler()
    }
  }
}
