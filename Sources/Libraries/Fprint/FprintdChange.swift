import FingerKeyDBus
import FingerKeySystem

/// A sign that a reader which could not be used may be usable now. It is only a reason to try again.
package enum FprintdChange: Sendable {
  /// A new fprintd process has started.
  case started
  /// A reader was plugged in or removed.
  case readersChanged
  /// A scan has started, made progress or ended. fprintd does not announce a release.
  case readerUsed

  /// Calls `handler` for each change, until the subscriptions are cancelled.
  ///
  /// This neither starts fprintd nor keeps it running.
  @EventLoop
  package static func watch(
    on bus: Bus,
    _ handler: @escaping @EventLoop (FprintdChange) -> Void
  ) throws(BusError) -> [Subscription] {
    let signals = try bus.subscribe(FprintdBus.signalRule) { signal in
      // fprintd only broadcasts, so a signal with a destination comes from someone else.
      guard signal.destination == nil else { return }
      handler(signal.path == FprintdBus.rootPath ? .readersChanged : .readerUsed)
    }
    let owners = try bus.watchOwners("arg0='\(FprintdBus.name)'") { _, newOwner in
      if !newOwner.isEmpty { handler(.started) }
    }
    return [signals, owners]
  }
}
