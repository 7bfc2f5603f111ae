import FingerKeyDBus
import FingerKeySystem

extension Fprintd {
  /// Calls `handler` whenever any user's prints may have changed, for as long as the process runs.
  /// It neither starts fprintd nor keeps it running.
  ///
  /// fprintd announces the end of an enrollment to everyone. It does not announce a deletion, so the only sign of one
  /// is that fprintd exits, 30 seconds after its last client has left.
  @EventLoop
  package func watchForPrintChanges(_ handler: @escaping @EventLoop () -> Void) throws(BusError) {
    let bus = try Bus(address: address)
    let rule = "sender='\(FprintdBus.name)',interface='\(FprintdBus.deviceInterface)',member='EnrollStatus'"
    try bus.subscribe(rule) { signal in
      // fprintd only broadcasts, so a signal with a destination comes from someone else.
      guard signal.destination == nil else { return }
      // The arguments are the result, and whether the enrollment has ended.
      guard let hasEnded = signal[1]?.bool, hasEnded else { return }
      handler()
    }
    try bus.watchOwners("arg0='\(FprintdBus.name)'") { _, owner in
      if owner.isEmpty {
        handler()
      }
    }
    // The bus keeps these handlers, so this one keeps the bus alive until it disconnects.
    try bus.onDisconnect { bus.close() }
  }
}
