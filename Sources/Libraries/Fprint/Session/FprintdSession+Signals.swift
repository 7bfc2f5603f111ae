import FingerKeyDBus
import FingerKeySystem

// Anyone can send a signal that looks like one from fprintd or logind. Only those that pass these checks become events.
extension FprintdSession {
  /// Subscribes to the signals of fprintd, logind and the bus.
  ///
  /// The handlers do not retain the session. `run` closes the bus, and with it the subscriptions, before the session
  /// is released.
  func subscribeToSignals() throws(BusError) {
    try bus.subscribe(FprintdBus.signalRule) { [unowned self] signal in
      handleFprintdSignal(signal)
    }

    let logind = BusTarget.logind
    let sleepRule = "sender='\(logind.name)',interface='\(logind.interface)',member='PrepareForSleep'"
    try bus.subscribe(sleepRule) { [unowned self] signal in
      handleSleepSignal(signal)
    }

    try bus.watchOwners("arg0='\(logind.name)'") { [unowned self] _, newOwner in
      logindOwner = newOwner
    }
    try bus.watchOwners("arg0='\(FprintdBus.name)'") { [unowned self] _, newOwner in
      handleFprintdOwnerChange(to: newOwner)
    }
    try bus.onDisconnect { [unowned self] in
      recordStop()
    }
  }

  private func handleFprintdSignal(_ signal: BusMessage) {
    // Only the process that discovery checked is trusted.
    guard signal.sender == fprintdOwner else { return }
    // fprintd only broadcasts, so an addressed signal is a forgery, whoever sent it.
    guard signal.destination == nil else { return }

    if signal.path == FprintdBus.rootPath {
      events.post(.readersChanged)
    } else {
      events.post(.device(path: signal.path, DeviceSignal(signal)))
    }
  }

  private func handleSleepSignal(_ signal: BusMessage) {
    // Only logind knows when the machine sleeps.
    guard signal.sender == logindOwner else { return }
    // logind only broadcasts, so an addressed signal is a forgery, whoever sent it.
    guard signal.destination == nil else { return }
    guard let isGoingToSleep = signal[0]?.bool else { return }
    recordSleep(isAsleep: isGoingToSleep)
  }

  private func handleFprintdOwnerChange(to newOwner: String) {
    // Before discovery has found fprintd, the name changes because our own call starts it.
    if fprintdOwner.isEmpty { return }
    if newOwner == fprintdOwner { return }
    recordStop()
  }
}
