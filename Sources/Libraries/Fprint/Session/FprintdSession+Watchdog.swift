import FingerKeyDBus
import FingerKeySystem

extension FprintdSession {
  private static let watchdogInterval: Duration = .milliseconds(500)

  /// Ends the session if fprintd is frozen, or if polkitd is frozen while a call may be waiting for it.
  ///
  /// It runs until then, or until its task is cancelled.
  func watchForFreeze() async {
    while true {
      await EventLoop.sleep(for: Self.watchdogInterval)
      if Task.isCancelled { return }
      // Closing the connection during sleep would leave the reader unusable.
      if isAsleep { continue }
      guard let frozenService = await findFrozenService() else { continue }
      if Task.isCancelled { return }
      // The sleep may have begun during the check.
      if isAsleep { continue }
      recordFreeze(of: frozenService)
      bus.close()
      return
    }
  }

  /// Checks both services at the same time. polkitd is reported first, because a starting fprintd waits for it.
  private func findFrozenService() async -> SystemService? {
    let fprintdCheck = EventLoop.start { [bus] in
      await SystemService.fprintd.isFrozen(on: bus)
    }
    if mayBeWaitingForPolkit {
      if await SystemService.polkitd.isFrozen(on: bus) { return .polkitd }
    }
    if await fprintdCheck.value { return .fprintd }
    return nil
  }

  private var mayBeWaitingForPolkit: Bool {
    if callsInProgress > 0 { return true }
    // fprintd has not answered the first call, so it may still be starting.
    return fprintdOwner.isEmpty
  }
}
