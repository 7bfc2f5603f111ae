import FingerKeyDBus
import FingerKeySystem

extension ReaderClaim {
  /// The pause before a new scan, after a match that came too early to count.
  private static let pauseAfterEarlyMatch: Duration = .milliseconds(100)
  /// How long `drainPendingNoMatch` waits for the bus.
  private static let roundTripTimeout: Duration = .seconds(60)
  /// The shortest time that `waitForLift` waits.
  private static let minimumLiftTime: Duration = .milliseconds(500)

  /// Compares one touch with the claimed user's prints. It returns as soon as the result is known, before any clean-up.
  ///
  /// A no-match that arrived before a cancel or the deadline is still returned, so that giving up cannot hide a failed
  /// scan. A match is not returned in those cases.
  ///
  /// - Parameters:
  ///   - finger: The finger to compare with, or nil for any enrolled finger.
  ///   - deadline: When to give up, on the clock of `timeSinceBoot`.
  ///   - progress: Is called when the reader is ready, and for each touch that could not be used.
  package func verify(
    _ finger: Finger?,
    until deadline: Duration?,
    progress: @EventLoop (VerifyProgress) -> Void
  ) async throws(FprintError) -> VerifyResult {
    while true {
      if let result = try await scan(finger, until: deadline, progress: progress) {
        return result
      }
      await EventLoop.sleep(for: Self.pauseAfterEarlyMatch)
    }
  }

  /// Runs one scan.
  ///
  /// - Returns: The result, or nil if the scan ended with a match that came too early to count.
  private func scan(
    _ finger: Finger?,
    until deadline: Duration?,
    progress: @EventLoop (VerifyProgress) -> Void
  ) async throws(FprintError) -> VerifyResult? {
    try await start(.verify, fingerName: finger?.rawValue ?? FprintdBus.anyFinger)
    // The events that are already waiting count as having come before fprintd confirmed the start.
    let lastEarlyEvent = eventsTaken + session.events.count
    var isAnnounced = false
    while true {
      let signal = try await nextSignal(until: deadline)
      switch signal {
      case .fingerSelected(let selectedFinger):
        // A cancelled prompt must not ask for a finger.
        if Task.isCancelled { continue }
        progress(.waiting(for: selectedFinger))
        isAnnounced = true
      case .verifyStatus(.retry(let hint)):
        progress(.retry(hint))
      case .verifyStatus(.failure(let error)):
        throw error
      case .verifyStatus(.noMatch):
        // A no-match always counts, even if it is early or late.
        return .noMatch
      case .verifyStatus(.match):
        return try judgeMatch(
          deadline: deadline,
          lastEarlyEvent: lastEarlyEvent,
          isAnnounced: isAnnounced)
      case .enrollStatus, .fingerPresence, .other:
        continue
      }
    }
  }

  /// Decides whether the match that was just taken counts.
  ///
  /// - Returns: `match`, or nil if the touch came so early that nobody can have meant it for this prompt.
  private func judgeMatch(
    deadline: Duration?,
    lastEarlyEvent: Int,
    isAnnounced: Bool
  ) throws(FprintError) -> VerifyResult? {
    // The caller has withdrawn the request.
    if Task.isCancelled { throw FprintError(.cancelled) }
    // The prompt has expired. The mailbox returns a waiting event even after the deadline.
    if let deadline, timeSinceBoot() > deadline { throw FprintError(.timedOut) }
    // The match came before fprintd confirmed the start of the scan.
    if eventsTaken <= lastEarlyEvent { return nil }
    // The match came before `progress` asked the user for a finger.
    if !isAnnounced { return nil }
    return .match
  }

  /// Reads the events that are still on their way after `verify` has thrown. It cannot be cancelled.
  ///
  /// Anyone can see fprintd's no-match. An attacker could delay our copy of it with a flood of signals, and then cancel
  /// so that it is not counted. The bus answers a call only after everything that it has already routed to us, so its
  /// answer shows that nothing is left to come. We hold the reader meanwhile, so a long wait allows no further attempt.
  ///
  /// - Returns: Whether the scan found a wrong finger, or may have found one.
  package func drainPendingNoMatch() async -> Bool {
    // Without a running scan there is no result to wait for.
    guard runningScan == .verify else { return false }
    // No result counts after the session has failed.
    guard session.failure == nil else { return false }

    // This runs in a new task, so that cancelling the caller cannot skip it.
    let draining = EventLoop.start { [self] in
      let deadline = timeSinceBoot() + Self.roundTripTimeout
      let answer = try? await session.bus.call("GetId", on: .messageBus, timeout: Self.roundTripTimeout)
      if answer == nil, mayBeFlooded(roundTripDeadline: deadline) { return true }
      while let signal = try? await nextSignal(until: .zero) {
        if case .verifyStatus(.noMatch) = signal { return true }
      }
      return false
    }
    return await draining.value
  }

  /// Decides whether a round trip to the bus failed because of a flood, behind which a no-match may still be waiting.
  private func mayBeFlooded(roundTripDeadline: Duration) -> Bool {
    // A flood delays the answer. It does not make the call fail early.
    if timeSinceBoot() < roundTripDeadline { return false }
    // A failed session explains the delay, and no result counts then.
    if session.failure != nil { return false }
    return true
  }

  /// Waits until the finger that did not match has been lifted, so that it is not scanned and counted again.
  ///
  /// libfprint reports "no finger" as soon as a driver finishes, wherever the finger is, so this always waits a short
  /// time too. Call it before the scan is stopped, because the stop ends the reports.
  ///
  /// - Throws: `timedOut` if the finger is still there at `deadline`.
  package func waitForLift(until deadline: Duration? = nil) async throws(FprintError) {
    let earliestEnd = timeSinceBoot() + Self.minimumLiftTime
    while isFingerPresent || timeSinceBoot() < earliestEnd {
      do {
        try await takeEvent(until: isFingerPresent ? deadline : earliestEnd)
      } catch {
        guard error.kind == .timedOut else { throw error }
        if isFingerPresent { throw error }
      }
    }
  }
}
