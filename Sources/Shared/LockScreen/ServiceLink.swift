import FingerKeyCore
import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem

/// A connection to the bus that follows who owns the service's name. Opening it does not start the service.
@EventLoop
final class ServiceLink {
  enum LinkEvent: Sendable {
    /// The service has started, under this unique name.
    case serviceStarted(owner: String)
    case serviceLeft
    /// The service has sent the signal `Resting`.
    case resting
    case busLost
  }

  let bus: Bus
  /// The service's unique name, while it runs.
  private(set) var owner: String?
  /// Every connection that has owned the name. One that gave the name up in order to exit may still answer.
  private var allOwners: Set<String> = []
  private let report: @EventLoop (LinkEvent) -> Void

  /// Connects. If the service is running already, `serviceStarted` is reported before this returns.
  init(report: @escaping @EventLoop (LinkEvent) -> Void = { _ in }) async throws(Refusal) {
    guard let bus = try? Bus(address: nil) else {
      throw Refusal(.serviceUnavailable)
    }
    self.bus = bus
    self.report = report
    do throws(BusError) {
      let restingRule = "sender='\(ServiceLocations.bus)',member='\(SignalName.resting.rawValue)'"
      try bus.watchServiceOwner { self.changeOwner(to: $0) }
      try bus.subscribe(restingRule) { self.receiveResting($0) }
      try bus.onDisconnect { report(.busLost) }
    } catch {
      bus.close()
      throw Refusal(.serviceUnavailable)
    }
    if let runningOwner = await bus.serviceOwner() {
      changeOwner(to: runningOwner)
    }
  }

  /// Whether a message comes from the service. A bus with a lax policy lets anyone reply to a call.
  func isFromService(_ message: BusMessage) -> Bool {
    allOwners.contains(message.sender)
  }

  /// Closes the connection, which ends its calls in the service.
  func close() {
    bus.close()
  }

  private func changeOwner(to newOwner: String?) {
    guard newOwner != owner else { return }
    if owner != nil {
      report(.serviceLeft)
    }
    owner = newOwner
    guard let newOwner else { return }
    allOwners.insert(newOwner)
    report(.serviceStarted(owner: newOwner))
  }

  private func receiveResting(_ signal: BusMessage) {
    // Anyone can send a signal.
    guard signal.sender == owner else { return }
    report(.resting)
  }
}
