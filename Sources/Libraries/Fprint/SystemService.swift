import FingerKeyDBus
import FingerKeyMessages
import FingerKeySystem

/// A program that a call to fprintd waits for.
///
/// A slow reader and a person at a polkit prompt can both keep a call waiting, so a time-out cannot tell that one of
/// these is frozen. A question that it answers at once can.
package enum SystemService: String, Sendable {
  case fprintd, polkitd

  /// Comparing a picture can keep fprintd busy for 3 s. With the half second that `Session` waits before it asks, a
  /// command still ends within 5 s.
  private static let patience: Duration = .milliseconds(3500)
  /// sd-bus's own time-out would look like an answer.
  private static let never: Duration = .seconds(3600)

  package var frozenMessage: Message {
    switch self {
    case .fprintd: ReaderMessage.fprintdFrozen
    case .polkitd: ReaderMessage.polkitdFrozen
    }
  }

  /// Throws if it is frozen. It starts nothing.
  @EventLoop
  package func requireAnswer() async throws(FprintError) {
    guard let bus = try? Bus(address: nil) else { return }
    defer { bus.close() }
    if await isFrozen(on: bus) { throw FprintError(frozen: self) }
  }

  /// A program that is not running, or is still starting, is not frozen.
  @EventLoop
  func isFrozen(on bus: Bus) async -> Bool {
    guard let owner = try? await bus.call("GetNameOwner", on: .driver, [.string(busName)])[0]?.string else {
      return false
    }
    let question = askMainLoop(of: owner, on: bus)
    if await question.isAnswered(by: timeSinceBoot() + Self.patience) { return false }
    // The answer may only be stuck behind someone's flood. The bus replies after all that it has routed to us.
    guard (try? await bus.call("GetId", on: .driver, timeout: .seconds(60))) != nil else { return false }
    return await !question.isAnswered(by: .zero) && !Task.isCancelled
  }

  private var busName: String {
    switch self {
    case .fprintd: Session.name
    case .polkitd: "org.freedesktop.PolicyKit1"
    }
  }

  @EventLoop
  private func askMainLoop(of owner: String, on bus: Bus) -> PendingCall {
    switch self {
    case .fprintd: return bus.start("GetDevices", on: Session.manager(at: owner), timeout: Self.never)
    case .polkitd:
      let path = "/org/freedesktop/PolicyKit1/Authority"
      let authority = BusTarget(name: owner, path: path, interface: BusTarget.properties)
      return bus.start("GetAll", on: authority, [.string(busName + ".Authority")], timeout: Self.never)
    }
  }
}
