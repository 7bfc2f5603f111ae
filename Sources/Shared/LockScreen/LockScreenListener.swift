import FingerKeyCore
import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem

/// Waits for the finger beside a locker that does not listen for it itself.
///
/// It asks for a sign-in to the locker's PAM service, for the caller's own account, so every rule of sign-in applies.
/// `Verify` would not do, because it also succeeds for a user who has turned sign-in off.
@EventLoop
package struct LockScreenListener {
  /// The wait before each new call. After the last one, the listener calls again only when the service starts.
  private static let retryDelays: [Duration] = [
    .milliseconds(100), .milliseconds(500), .seconds(1), .seconds(2), .seconds(4), .seconds(8), .seconds(15),
    .seconds(30), .seconds(60),
  ]
  /// A call that lasted this long has worked, so the waits begin again with the shortest.
  private static let workingCallTime: Duration = .seconds(30)
  /// How long a locker may take to fade out and exit after a password.
  private static let lockerExitTime: Duration = .seconds(2)
  /// sd-bus needs a time-out for the reply, but a screen can stay locked for any time.
  private static let replyTimeout: Duration = .seconds(Int32.max)

  private let service: String

  /// Creates a listener for the locker whose file in `/etc/pam.d` is named `service`.
  package init(service: String) {
    self.service = service
  }

  /// Prompts for a touch, and returns only after a match. The caller may then unlock the screen.
  ///
  /// It has no time-out, and outlasts a restart of the service. Cancelling the task frees the reader at once.
  ///
  /// - Parameter onSetback: Gets a refusal after which the listener will call again, unless it is the same as the last.
  /// - Throws: `notAllowed` if the locker's PAM stack wants more than a finger, `cancelled`, or a refusal that waiting
  ///   cannot mend, such as `notEnabled` or `lockedOut`.
  package func waitForMatch(onSetback: @EventLoop (Refusal) -> Void = { _ in }) async throws(Refusal) {
    let stacks = try LockerStacks(requiringOnlyFingerFor: service)
    try await signInWithRetries(onSetback)

    // An administrator may have changed the stack while the screen was locked.
    try stacks.requireFingerIsStillEnough()
    if Task.isCancelled { throw Refusal(.cancelled) }
  }

  private func signInWithRetries(_ onSetback: @EventLoop (Refusal) -> Void) async throws(Refusal) {
    var delays = Self.retryDelays[...]
    var lastSetback: Refusal?
    while true {
      let start = timeSinceBoot()
      do {
        return try await signIn()
      } catch {
        if Task.isCancelled { throw Refusal(.cancelled) }
        // The service takes the screen to be unlocked. If it is right, the caller cancels this task soon.
        if error.reason == .cancelled {
          await EventLoop.sleep(for: Self.lockerExitTime)
          continue
        }
        guard error.reason.mayEndByItself else { throw error }
        if error != lastSetback { onSetback(error) }
        lastSetback = error
      }
      if timeSinceBoot() - start >= Self.workingCallTime {
        delays = Self.retryDelays[...]
      }
      if let delay = delays.popFirst() {
        await EventLoop.sleep(for: delay)
      } else {
        try await waitForNextStartOfService()
      }
    }
  }

  /// Makes one call, on a connection of its own.
  private func signIn() async throws(Refusal) {
    let link = try await ServiceLink()
    defer { link.close() }
    if Task.isCancelled { throw Refusal(.cancelled) }

    var options = BusDictionary()
    options[option: .keepListening] = .bool(true)
    let reply: BusMessage
    do {
      reply = try await link.bus.call(
        MethodName.signIn.rawValue,
        on: .service(ServiceLocations.bus),
        [.string(service), .dictionary(options)],
        timeout: Self.replyTimeout)
    } catch {
      throw Self.refusal(for: error)
    }
    guard link.isFromService(reply) else { throw Refusal(.serviceUnavailable) }
  }

  private func waitForNextStartOfService() async throws(Refusal) {
    let events = Mailbox<ServiceLink.LinkEvent>()
    let link = try await ServiceLink(report: events.post)
    defer { link.close() }
    // A service that is running now is the one that has just failed.
    events.clear()
    while let event = await events.next() {
      switch event {
      case .serviceStarted: return
      case .busLost: throw Refusal(.serviceUnavailable)
      case .serviceLeft, .resting: continue
      }
    }
    throw Refusal(.cancelled)
  }

  private static func refusal(for error: BusError) -> Refusal {
    if error == .cancelled { return Refusal(.cancelled) }
    guard let reason = Reason(errorName: error.name) else { return Refusal(.serviceUnavailable) }
    return Refusal(reason, error.message)
  }
}

extension Reason {
  /// Whether the same call may succeed later, although the user has typed no password.
  fileprivate var mayEndByItself: Bool {
    switch self {
    case .serviceUnavailable, .readerError, .noReader, .busy, .lidClosed, .enrollmentUnknown:
      true
    case .notLocal, .tooManyAttempts:
      true
    // A service that times the call out does not keep listening. One scan after another would overheat the reader.
    case .timedOut:
      false
    case .tooLarge, .invalid, .notAllowed, .disabledByAdmin, .accountLocked, .notEnabled, .notEnrolled:
      false
    case .enrollmentChanged, .passwordChanged, .expired, .revoked, .keyLost, .keyUnavailable:
      false
    case .lockedOut, .idle, .firstLogin, .wrongPassword, .accountMismatch, .passwordChosen, .cancelled:
      false
    }
  }
}
