import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem

/// One conversation with the service. The service takes a connection for one caller, and its closing for a cancel.
@EventLoop
package protocol Connection: Sendable {
  func call(
    _ method: String, _ arguments: [BusValue], progress: (@Sendable (TouchProgress) -> Void)?
  ) async throws(Refusal) -> [BusValue]

  func close()
}

/// A connection to the real service.
@EventLoop
final class BusConnection: Connection {
  private static let service: BusTarget = .service(ServiceLocations.bus)
  /// How long the service may stay silent beyond what it has announced. It covers a start and a password check.
  private static let patience: Duration = .seconds(15)

  private let bus: Bus
  /// Every connection that has owned the name since we came. One that gave it up in order to exit may still answer.
  private var owners: Set<String> = []
  private var progress: (@Sendable (TouchProgress) -> Void)?
  private var watchdog: Watch?

  init(address: String?) throws(Refusal) {
    guard let bus = try? Bus(address: address) else { throw Refusal(.serviceUnavailable) }
    self.bus = bus
    do throws(BusError) {
      try bus.watchOwners("arg0='\(ServiceLocations.bus)'") { [unowned self] _, new in
        if !new.isEmpty { owners.insert(new) }
      }
      try bus.subscribe("sender='\(ServiceLocations.bus)',member='Progress'") { [unowned self] in hear($0) }
    } catch {
      bus.close()
      throw Refusal(.serviceUnavailable)
    }
  }

  func call(
    _ method: String, _ arguments: [BusValue], progress: (@Sendable (TouchProgress) -> Void)?
  ) async throws(Refusal) -> [BusValue] {
    self.progress = progress
    giveUp(after: Self.patience)
    defer { watchdog?.cancel() }
    // The owner must be known before the call goes out: an app's task may resume only after more messages were read.
    if owners.isEmpty,
      let running = try? await bus.call("GetNameOwner", on: .driver, [.string(ServiceLocations.bus)])[0]?.string
    {
      owners.insert(running)
    }
    guard !Task.isCancelled else { throw Refusal(.cancelled) }
    let call = bus.start(method, on: Self.service, arguments, timeout: .seconds(3600))
    do { return try await values(of: call) } catch {
      guard error == .cancelled else { throw Self.refusal(for: error) }
    }
    // The service may have finished first. Its answer tells the caller what really happened.
    _ = bus.start("Cancel", on: Self.service, [.dictionary([:])])
    giveUp(after: .seconds(1))
    guard let values = await EventLoop.start({ try? await self.values(of: call) }).value else {
      throw Refusal(.cancelled)
    }
    return values
  }

  func close() { bus.close() }

  /// A bus with a lax policy lets anyone reply.
  private func values(of call: PendingCall) async throws(BusError) -> [BusValue] {
    let reply = try await call.reply()
    guard owners.contains(reply.sender) else { throw .malformed }
    return reply.values
  }

  private func hear(_ signal: BusMessage) {
    guard owners.contains(signal.sender), let event = signal[0]?.string, let details = signal[1]?.dictionary else {
      return
    }
    if event == "accepted", let seconds = details["timeout"]?.integer {
      giveUp(after: .seconds(seconds) + Self.patience)
    }
    if let news = TouchProgress(event: event, details) { progress?(news) }
  }

  private func giveUp(after time: Duration) {
    watchdog?.cancel()
    watchdog = Watch(at: timeSinceBoot() + time) { self.close() }
  }

  private static func refusal(for error: BusError) -> Refusal {
    if let reason = Reason(errorName: error.name) { return Refusal(reason, error.message) }
    if error.name(after: ErrorName.prefix) != nil { return Refusal(.serviceUnavailable, error.message) }
    if error == .unsendable { return Refusal(.invalid, "A text holds a character that cannot be sent; remove it.") }
    return Refusal(.serviceUnavailable)
  }
}
