import FingerKeyDBus
import FingerKeySystem

/// A reader that this connection holds. `Session.withClaim` makes it and gives it back.
@EventLoop
package final class Claim {
  private static let restAfterVoidMatch: Duration = .milliseconds(100)

  package let reader: Reader
  private let session: Session
  /// The method that ends the action under way. fprintd wants it even after a final status.
  private var stopMethod: String?
  private var fingerIsDown: Bool = false
  private var eventsTaken: Int = 0

  init(session: Session, reader: Reader) { (self.session, self.reader) = (session, reader) }

  /// One scan against the claimed user's prints. It returns as soon as the result is known, before any clean-up.
  ///
  /// A no-match that arrived before a cancel or the deadline is still returned, so that giving up hides no miss.
  /// A match is not.
  package func verify(
    _ finger: Finger?, until deadline: Duration?, progress: @EventLoop (VerifyProgress) -> Void
  ) async throws(FprintError) -> VerifyResult {
    while true {
      if let result = try await scan(finger, until: deadline, progress: progress) { return result }
      await EventLoop.sleep(for: Self.restAfterVoidMatch)
    }
  }

  /// Nil for a match that came before fprintd had confirmed the scan, or before `progress` had announced it.
  /// Nobody can have meant that touch for this prompt.
  private func scan(
    _ finger: Finger?, until deadline: Duration?, progress: @EventLoop (VerifyProgress) -> Void
  ) async throws(FprintError) -> VerifyResult? {
    try await start("Verify", finger?.rawValue ?? "any")
    let lastEarlyEvent = eventsTaken + session.events.count
    var isAnnounced = false
    while true {
      let signal = try await nextSignal(until: deadline)
      if signal.member == "VerifyFingerSelected", !Task.isCancelled {
        progress(.waiting(for: signal[0]?.string.flatMap(Finger.init(rawValue:))))
        isAnnounced = true
      }
      guard let (status, isFinal) = Self.status(in: signal, named: "VerifyStatus") else { continue }
      switch (status, isFinal) {
      case ("verify-no-match", true): return .noMatch
      case ("verify-match", true):
        if Task.isCancelled { throw FprintError(.cancelled) }
        if let deadline, timeSinceBoot() > deadline { throw FprintError(.timedOut) }
        guard eventsTaken > lastEarlyEvent else { return nil }
        guard isAnnounced else { return nil }
        return .match
      case (_, true): throw FprintError(status: status)
      case (_, false): progress(.retry(ScanHint(status: status)))
      }
    }
  }

  /// After `verify` has failed: whether the scan had met a wrong finger by then, or may have.
  ///
  /// Anyone can bury fprintd's word under signals of their own, overhear the no-match, and cancel. The bus answers us
  /// only after all that it has routed here, so its answer shows that nothing is left to come. The reader stays ours
  /// meanwhile, so waiting long gives away no further try.
  package func drainPendingNoMatch() async -> Bool {
    guard stopMethod == "VerifyStop", session.interruption == nil else { return false }
    // A new task, so that cancelling cannot skip it.
    return await EventLoop.start { [self] in
      let (patience, start) = (Duration.seconds(60), timeSinceBoot())
      let isThrough = (try? await session.bus.call("GetId", on: .driver, timeout: patience)) != nil
      if !isThrough, timeSinceBoot() >= start + patience, session.interruption == nil { return true }
      while let signal = try? await nextSignal(until: .zero) {
        if let status = Self.status(in: signal, named: "VerifyStatus"), status == ("verify-no-match", true) {
          return true
        }
      }
      return false
    }.value
  }

  /// Waits until the finger that missed has gone, so that it is not scanned and counted again.
  ///
  /// libfprint reports "no finger" as soon as a driver finishes, wherever the finger is, so a short delay always
  /// applies too. It comes before the stop, which would end the reports.
  package func waitForLift() async throws(FprintError) {
    let earliest = timeSinceBoot() + .milliseconds(500)
    while fingerIsDown || timeSinceBoot() < earliest {
      do { try await takeEvent(until: fingerIsDown ? nil : earliest) } catch {
        guard error.kind == .timedOut else { throw error }
      }
    }
  }

  func enroll(
    _ finger: Finger, patience: Duration, progress: (EnrollProgress) -> Void
  ) async throws(FprintError) {
    // The count can change when the reader is opened, so it is read under the claim.
    let properties = try await session.reply(session.startReadingProperties(at: reader.path))
    let stages = max(properties[0]?.dictionary?["num-enroll-stages"]?.integer ?? 1, 1)
    try await start("Enroll", finger.rawValue)
    var done = 0
    progress(.waiting(done: 0, stages: stages))
    var deadline = timeSinceBoot() + patience
    while true {
      let signal = try await nextSignal(until: deadline)
      guard let (status, isFinal) = Self.status(in: signal, named: "EnrollStatus") else { continue }
      // Only a touch that was scanned starts the wait again, and no other news of the reader.
      deadline = timeSinceBoot() + patience
      switch (status, isFinal) {
      case ("enroll-completed", true): return
      case (_, true): throw FprintError(status: status)
      case ("enroll-stage-passed", false):
        done = min(done + 1, stages - 1)
        progress(.waiting(done: done, stages: stages))
      case (_, false): progress(.retry(ScanHint(status: status)))
      }
    }
  }

  /// Closing a reader during suspend wedges it until fprintd exits, so the release waits for waking.
  func release() async {
    try? await stop()
    session.bus.drain()
    // Counted in waits, not by the clock, which runs on through the sleep itself.
    var waitsLeft = 6
    while session.isAsleep, waitsLeft > 0 {
      if await session.events.next(until: timeSinceBoot() + .seconds(10)) == nil { waitsLeft -= 1 }
    }
    _ = try? await session.call("Release", on: reader, mayPrompt: false)
  }

  /// A status can arrive before the reply to the start. It waits in the mailbox, and is read only if the start
  /// succeeds. Whatever came before, such as the no-match that echoes a stop, is dropped.
  private func start(_ action: String, _ finger: String) async throws(FprintError) {
    try await stop()
    if let interruption = session.interruption { throw interruption }
    guard !Task.isCancelled else { throw FprintError(.cancelled) }
    session.events.clear()
    fingerIsDown = false
    stopMethod = action + "Stop"
    try await session.call(action + "Start", on: reader, [.string(finger)])
  }

  private func stop() async throws(FprintError) {
    guard let method = stopMethod.take() else { return }
    try await session.call(method, on: reader, mayPrompt: false)
  }

  private func nextSignal(until deadline: Duration?) async throws(FprintError) -> BusMessage {
    while true {
      if let signal = try await takeEvent(until: deadline) { return signal }
    }
  }

  /// Takes one event, and returns it if it is a signal from our reader.
  @discardableResult
  private func takeEvent(until deadline: Duration?) async throws(FprintError) -> BusMessage? {
    var event = await session.events.next(until: deadline)
    if event == nil {
      session.bus.drain()
      event = await session.events.next(until: .zero)
    }
    if event != nil { eventsTaken += 1 }
    switch event {
    case nil: throw .waitEnded
    case .stopped: throw session.interruption ?? FprintError(.stopped)
    case .sleepChanged: throw FprintError(.slept)
    case .device(let signal) where signal.path == reader.path:
      if signal.member == "PropertiesChanged", let isDown = signal[1]?.dictionary?["finger-present"]?.bool {
        fingerIsDown = isDown
      }
      return signal
    case .device, .readersChanged: return nil
    }
  }

  private static func status(in signal: BusMessage, named member: String) -> (String, Bool)? {
    guard signal.member == member else { return nil }
    guard signal.signature == "sb", let status = signal[0]?.string, let isFinal = signal[1]?.bool else {
      return ("malformed", true)
    }
    return (status, isFinal)
  }
}
