import FingerKeyDBus
import FingerKeySystem

/// One connection to one fprintd process, for one operation.
///
/// A session is never kept for later, because fprintd does not exit while a connection that has used a reader is open.
/// Each extension has one job: discovery, signals, calls, claiming, or detecting a frozen service.
@EventLoop
package final class FprintdSession {
  /// When the watchdog runs.
  private enum FreezeCheck {
    case always
    case duringCalls
    case never
  }

  /// The readers that were plugged in when the session began.
  package internal(set) var readers: [Reader] = []
  /// Whether open-fprintd answers in place of fprintd. It lets any user supply the matches and keeps no print store,
  /// so a match from it proves nothing.
  package internal(set) var isOpenFprintd: Bool = false
  /// Why no later result counts: fprintd has gone, a service is frozen, or the machine has slept. It is never cleared.
  package private(set) var failure: FprintError?

  let bus: Bus
  let events: Mailbox<SessionEvent> = Mailbox()
  /// Whether polkit may prompt the user.
  let isInteractive: Bool
  /// fprintd's unique name, which is empty until discovery finds it. Every later call goes to this name, and every
  /// signal is checked against it.
  var fprintdOwner: String = ""
  /// logind's unique name. Announcements of sleep are checked against it.
  var logindOwner: String?
  /// Asks logind whether it announced a sleep before this session began. Only a claim waits for the answer.
  var sleepQuery: PendingCall?
  var hasClaimed: Bool = false
  var callsInProgress: Int = 0 {
    didSet { updateWatchdog() }
  }
  private(set) var isAsleep: Bool = false
  private var watchdog: Task<Void, Never>?
  private var freezeCheck: FreezeCheck = .always

  init(bus: Bus, isInteractive: Bool) {
    self.bus = bus
    self.isInteractive = isInteractive
    updateWatchdog()
  }

  /// Runs `body` on a new session, and closes the session afterwards.
  ///
  /// An idle fprintd may exit between any two calls before a claim. In that case `body` runs a second time.
  ///
  /// - Parameters:
  ///   - address: The address of the bus, or nil for the system bus.
  ///   - interactive: Whether polkit may prompt the user.
  ///   - earlySession: One that was opened in advance, to be used first.
  ///   - body: The operation. It must not keep the session.
  package static func run<Value>(
    address: String?,
    interactive: Bool,
    earlySession: OpeningSession? = nil,
    _ body: @EventLoop (FprintdSession) async throws(FprintError) -> Value
  ) async throws(FprintError) -> Value {
    var isRetry = false
    while true {
      let opening: OpeningSession
      if let earlySession, !isRetry {
        opening = earlySession
      } else {
        opening = try OpeningSession(address: address, interactive: interactive)
      }
      defer { opening.close() }
      let session = opening.session
      do {
        try await opening.waitUntilOpen()
        return try await body(session)
      } catch {
        // A frozen service is the real cause of any error, and would still be frozen on a retry.
        if let freeze = session.freeze { throw freeze }
        // A retry helps only if fprintd has exited.
        if error.kind != .stopped { throw error }
        // fprintd does not exit for being idle while a reader is claimed, and the operation may have had effects.
        if session.hasClaimed { throw error }
        if isRetry { throw error }
        isRetry = true
      }
    }
  }

  /// Stops the regular check for a frozen service. A session that only waits for events must not poll.
  func stopWatchingForFreeze() {
    freezeCheck = .never
    updateWatchdog()
  }

  /// Lets a scan wait for a finger without polling. A frozen fprintd is then noticed at the next call to it.
  package func checkForFreezeOnlyDuringCalls() {
    freezeCheck = .duringCalls
    updateWatchdog()
  }

  private func updateWatchdog() {
    let isNeeded =
      switch freezeCheck {
      case .always: true
      case .duringCalls: callsInProgress > 0
      case .never: false
      }
    if !isNeeded {
      watchdog.take()?.cancel()
    } else if watchdog == nil {
      watchdog = EventLoop.start { await self.watchForFreeze() }
    }
  }

  // MARK: Interruptions

  /// The failure, if its cause is a frozen service.
  var freeze: FprintError? {
    guard failure?.frozen != nil else { return nil }
    return failure
  }

  /// Records that the machine is going to sleep or has woken. Either one ends the scan.
  func recordSleep(isAsleep: Bool) {
    self.isAsleep = isAsleep
    if failure == nil {
      failure = FprintError(.slept)
    }
    events.post(.sleepChanged)
  }

  /// Records that fprintd or the bus has gone.
  func recordStop() {
    // The claim ended with fprintd, so there is no reader to hold until the machine wakes.
    isAsleep = false
    // A freeze stays the reported cause, because it names the service to restart.
    if freeze == nil {
      failure = FprintError(.stopped)
    }
    events.post(.stopped)
  }

  /// Records that a service is frozen.
  func recordFreeze(of service: SystemService) {
    failure = FprintError(frozen: service)
    events.post(.stopped)
  }
}
