internal import CFingerKeySystemd
import Glibc

/// Time since boot, sleep included (`CLOCK_BOOTTIME`). Deadlines are given in it.
package func timeSinceBoot() -> Duration {
  var time = timespec()
  clock_gettime(CLOCK_BOOTTIME, &time)
  return .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
}

extension Duration {
  /// Never negative, and short of the value that systemd reads as "never".
  package var microseconds: UInt64 { UInt64(clamping: Swift.min(attoseconds / 1_000_000_000_000, Int128(Int64.max))) }
}

/// A timer, descriptor or signal that the loop watches (`sd_event_source`). It lives until it is cancelled.
@EventLoop
package final class Watch {
  private var source: OpaquePointer?
  private let handler: @EventLoop () -> Void
  private var firesOnce: Bool = false

  /// Fires once. If no timer can be made it fires at once, so that a deadline is never lost.
  @discardableResult
  package init(at deadline: Duration, _ handler: @escaping @EventLoop () -> Void) {
    self.handler = handler
    firesOnce = true
    let fire: sd_event_time_handler_t = { _, _, watch in Watch.fire(watch) }
    let isSet = add { sd_event_add_time($0, &$1, CLOCK_BOOTTIME, deadline.microseconds, 1000, fire, $2) }
    if !isSet { EventLoop.start { handler() } }
  }

  /// Fires whenever `descriptor` can be read or has been closed at the other end. Nil for a regular file.
  package init?(readable descriptor: CInt, _ handler: @escaping @EventLoop () -> Void) {
    self.handler = handler
    let fire: sd_event_io_handler_t = { _, _, _, watch in Watch.fire(watch) }
    guard add({ sd_event_add_io($0, &$1, descriptor, EPOLLIN.rawValue, fire, $2) }) else { return nil }
  }

  /// Blocks the signal and fires in its place. Only for a program that gave its main thread to the loop.
  @discardableResult
  package init?(signal number: CInt, _ handler: @escaping @EventLoop () -> Void) {
    self.handler = handler
    var set = sigset_t()
    sigemptyset(&set)
    sigaddset(&set, number)
    pthread_sigmask(SIG_BLOCK, &set, nil)
    let fire: sd_event_signal_handler_t = { _, _, watch in Watch.fire(watch) }
    guard add({ sd_event_add_signal($0, &$1, number, fire, $2) }) else {
      pthread_sigmask(SIG_UNBLOCK, &set, nil)
      return nil
    }
  }

  package func cancel() {
    guard source != nil else { return }
    source = sd_event_source_disable_unref(source)
    Unmanaged.passUnretained(self).release()  // SAFETY: balances the retain in `add`.
  }

  private func add(_ make: (OpaquePointer, inout OpaquePointer?, UnsafeMutableRawPointer) -> CInt) -> Bool {
    guard let event = LoopExecutor.shared.event, make(event, &source, Unmanaged.passUnretained(self).toOpaque()) >= 0
    else { return false }
    _ = Unmanaged.passRetained(self)
    return true
  }

  private nonisolated static func fire(_ pointer: UnsafeMutableRawPointer?) -> CInt {
    guard let pointer else { return 0 }
    let watch = Unmanaged<Watch>.fromOpaque(pointer).takeUnretainedValue()
    return EventLoop.callback {
      if watch.firesOnce { watch.cancel() }
      watch.handler()
    }
  }
}
