import FingerKeyDBus
import FingerKeySystem

/// A reader that this connection holds. `FprintdSession.withClaim` creates the claim and releases it.
///
/// fprintd's signals name no user and no scan. So a status counts only if it is from our reader, and arrives during
/// a scan that this claim started. The rules depend on the order of events. In an app's task, other jobs can run at
/// every `await`, so check the order again before you add one.
@EventLoop
package final class ReaderClaim {
  /// While the machine sleeps, `release` waits this long for an event, up to `sleepWaitLimit` times.
  private static let sleepWait: Duration = .seconds(10)
  private static let sleepWaitLimit: Int = 6

  package let reader: Reader
  let session: FprintdSession
  /// The scan that was started and has not been stopped. fprintd needs the stop even after a final status.
  private(set) var runningScan: ScanAction?
  private(set) var isFingerPresent: Bool = false
  /// How many of the session's events this claim has taken, of any kind and for any reader.
  private(set) var eventsTaken: Int = 0

  init(session: FprintdSession, reader: Reader) {
    self.session = session
    self.reader = reader
  }

  // MARK: Starting and stopping

  /// Stops the previous scan and starts a new one.
  ///
  /// A status can arrive before the reply to the start. It waits in the session's mailbox, and is read only if the
  /// start succeeds.
  func start(_ scan: ScanAction, fingerName: String) async throws(FprintError) {
    try await stop()
    // No result counts once fprintd has gone or frozen, or the machine has slept.
    if let failure = session.failure { throw failure }
    if Task.isCancelled { throw FprintError(.cancelled) }
    // Nothing from before the start belongs to this scan. For example, fprintd reports a stop as a no-match.
    session.events.clear()
    isFingerPresent = false
    // This is set before the call, so that the scan is stopped even if the wait for the reply is cancelled.
    runningScan = scan
    try await session.call(scan.startMethod, on: reader, [.string(fingerName)])
  }

  private func stop() async throws(FprintError) {
    guard let scan = runningScan.take() else { return }
    try await session.call(scan.stopMethod, on: reader, mayPrompt: false)
  }

  /// Stops the scan and releases the reader.
  ///
  /// A reader that is closed during suspend stays unusable until fprintd exits, so this waits for the machine to wake.
  func release() async {
    try? await stop()
    // An announcement of sleep may have arrived and not been handled yet.
    session.bus.drain()
    // The limit is a number of waits and not a deadline, because the clock keeps running during the sleep itself.
    var waitsLeft = Self.sleepWaitLimit
    while session.isAsleep, waitsLeft > 0 {
      let event = await session.events.next(until: timeSinceBoot() + Self.sleepWait)
      if event == nil {
        waitsLeft -= 1
      }
    }
    _ = try? await session.call(.release, on: reader, mayPrompt: false)
  }

  // MARK: Taking events

  /// Takes events until one is a signal from our reader.
  func nextSignal(until deadline: Duration?) async throws(FprintError) -> DeviceSignal {
    while true {
      if let signal = try await takeEvent(until: deadline) {
        return signal
      }
    }
  }

  /// Takes one event from the session.
  ///
  /// - Returns: The signal if the event is one from our reader, and nil for any other event.
  /// - Throws: `timedOut` or `cancelled` if no event is left, or the failure that the event reports.
  @discardableResult
  func takeEvent(until deadline: Duration?) async throws(FprintError) -> DeviceSignal? {
    var event = await session.events.next(until: deadline)
    if event == nil {
      // The wait has ended, but a result may have arrived and not been handled yet.
      session.bus.drain()
      event = await session.events.next(until: .zero)
    }
    guard let event else { throw .waitEnded }
    eventsTaken += 1

    switch event {
    case .stopped:
      throw session.failure ?? FprintError(.stopped)
    case .sleepChanged:
      throw FprintError(.slept)
    case .readersChanged:
      return nil
    case .device(let path, let signal):
      // Another reader may be scanning for another user.
      guard path == reader.path else { return nil }
      if case .fingerPresence(let isPresent) = signal {
        isFingerPresent = isPresent
      }
      return signal
    }
  }
}
