import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem

/// A connection to the real service.
@EventLoop
final class BusConnection: Connection {
  private static let service: BusTarget = .service(ServiceLocations.bus)
  /// How long the service may stay silent beyond the time that it has announced. This covers its
  /// start and a password check.
  private static let silenceTimeout: Duration = .seconds(15)
  /// How long the service has to answer a call after it was cancelled.
  private static let cancelTimeout: Duration = .seconds(1)
  /// sd-bus needs a time-out for the reply. This one is so long that `watchdog` decides instead.
  private static let replyTimeout: Duration = .seconds(3600)

  private let bus: Bus
  /// Every connection that has owned the service's name since this one was opened. An owner that
  /// gave the name up in order to exit may still answer.
  private var owners: Set<String> = []
  private var progress: (@Sendable (TouchProgress) -> Void)?
  /// What the event `refused` said about the error that ends the current call.
  private var refusalMessages: [Message] = []
  private var watchdog: Watch?

  init(address: String?) throws(Refusal) {
    guard let bus = try? Bus(address: address) else {
      throw Refusal(.serviceUnavailable)
    }
    self.bus = bus
    do throws(BusError) {
      try bus.watchServiceOwner { [unowned self] owner in
        guard let owner else { return }
        owners.insert(owner)
      }
      let rule = "sender='\(ServiceLocations.bus)',member='\(SignalName.progress.rawValue)'"
      try bus.subscribe(rule) { [unowned self] signal in
        receive(signal)
      }
    } catch {
      bus.close()
      throw Refusal(.serviceUnavailable)
    }
  }

  func call(
    _ method: MethodName,
    _ arguments: [BusValue],
    progress: (@Sendable (TouchProgress) -> Void)?
  ) async throws(Refusal) -> [BusValue] {
    self.progress = progress
    refusalMessages = []
    scheduleClose(after: Self.silenceTimeout)
    // The timer holds this object, which would never be freed if it also kept the timer.
    defer { watchdog.take()?.cancel() }

    // The owner must be known before the call is sent, because an app's task may resume only after
    // more messages were read.
    if owners.isEmpty, let owner = await bus.serviceOwner() {
      owners.insert(owner)
    }
    if Task.isCancelled {
      throw Refusal(.cancelled)
    }

    let call = bus.start(
      method.rawValue,
      on: Self.service,
      arguments,
      timeout: Self.replyTimeout)
    do {
      return try await results(of: call)
    } catch {
      guard error == .cancelled else { throw refusal(for: error) }
    }
    return try await cancel(call)
  }

  func close() {
    bus.close()
  }

  /// Asks the service to end the call. If it had already finished, this returns its results, so
  /// that the caller learns what really happened.
  private func cancel(_ call: PendingCall) async throws(Refusal) -> [BusValue] {
    _ = bus.start(MethodName.cancel.rawValue, on: Self.service, [.dictionary([:])])
    scheduleClose(after: Self.cancelTimeout)
    // The current task is cancelled, so only a new task can wait.
    let lateReply = EventLoop.start { try? await self.results(of: call) }
    guard let results = await lateReply.value else {
      throw Refusal(.cancelled)
    }
    return results
  }

  private func results(of call: PendingCall) async throws(BusError) -> [BusValue] {
    let reply = try await call.reply()
    // A bus with a lax policy lets anyone reply.
    guard owners.contains(reply.sender) else { throw .malformed }
    return reply.values
  }

  private func receive(_ message: BusMessage) {
    // Anyone can send a signal.
    guard owners.contains(message.sender) else { return }
    guard let signal = ProgressSignal(message) else { return }
    switch signal.event {
    case .accepted:
      guard let accepted = AcceptedPayload(signal.details) else { return }
      scheduleClose(after: .seconds(accepted.timeout) + Self.silenceTimeout)
    case .waiting, .retry, .miss:
      let payload = ProgressPayload(event: signal.event, signal.details)
      guard let event = TouchProgress(payload) else { return }
      progress?(event)
    case .refused:
      refusalMessages = RefusedPayload(signal.details).messages
    case .interrupted, .resting, .opened, .closed:
      break
    }
  }

  /// Closes the connection after `timeout`, which makes the call fail. It replaces any earlier timer.
  private func scheduleClose(after timeout: Duration) {
    watchdog?.cancel()
    watchdog = Watch(at: timeSinceBoot() + timeout) { self.close() }
  }

  private func refusal(for error: BusError) -> Refusal {
    if error.name(after: ErrorName.prefix) != nil {
      // A reason that this version does not know is still a refusal.
      let reason = Reason(errorName: error.name) ?? .serviceUnavailable
      let text = WireText(english: error.message, candidates: refusalMessages)
      return text.refusal(reason)
    }
    if error == .unsendable {
      return Refusal(.invalid, ClientMessage.unsendableText)
    }
    return Refusal(.serviceUnavailable)
  }
}
