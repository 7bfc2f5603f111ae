import FingerKeyDBus
import FingerKeyMessages
import FingerKeySystem

/// A program that a call to fprintd waits for.
///
/// A slow reader and a person at a polkit prompt can both keep a call waiting, so a time-out does not show that one
/// of these programs is frozen. A separate call that the program always answers at once does show it.
package enum SystemService: String, Sendable {
  case fprintd
  case polkitd

  /// Comparing an image can keep fprintd busy for 3 s. With the half second that `FprintdSession` waits before it checks, a
  /// command still ends within 5 s.
  private static let answerTimeout: Duration = .milliseconds(3500)
  /// When sd-bus's own time-out passes, it makes up an error reply. That would look like an answer.
  private static let unreachableTimeout: Duration = .seconds(3600)
  private static let roundTripTimeout: Duration = .seconds(60)

  package var frozenMessage: Message {
    switch self {
    case .fprintd: ReaderMessage.fprintdFrozen
    case .polkitd: ReaderMessage.polkitdFrozen
    }
  }

  /// Throws if the program is frozen. It does not start the program.
  @EventLoop
  package func throwIfFrozen() async throws(FprintError) {
    guard let bus = try? Bus(address: nil) else { return }
    defer { bus.close() }
    if await isFrozen(on: bus) {
      throw FprintError(frozen: self)
    }
  }

  /// Checks whether the program is running but does not answer.
  @EventLoop
  func isFrozen(on bus: Bus) async -> Bool {
    // A program that is not running, or is still starting, is not frozen.
    let ownerReply = try? await bus.call("GetNameOwner", on: .messageBus, [.string(busName)])
    guard let owner = ownerReply?[0]?.string else { return false }

    let probe = startProbe(of: owner, on: bus)
    if await probe.isAnswered(by: timeSinceBoot() + Self.answerTimeout) { return false }

    // The answer may only be delayed by someone's flood. The bus replies after everything that it has routed to us.
    let busReply = try? await bus.call("GetId", on: .messageBus, timeout: Self.roundTripTimeout)
    // If the bus itself does not answer, nothing is known about the program.
    if busReply == nil { return false }
    if await probe.isAnswered(by: .zero) { return false }
    // Cancelling ends the waits early, so they prove nothing.
    if Task.isCancelled { return false }
    return true
  }

  private var busName: String {
    switch self {
    case .fprintd: FprintdBus.name
    case .polkitd: "org.freedesktop.PolicyKit1"
    }
  }

  /// Sends a call that the program's main loop answers without waiting for a reader or a person.
  @EventLoop
  private func startProbe(of owner: String, on bus: Bus) -> PendingCall {
    switch self {
    case .fprintd:
      return bus.start(
        FprintdBus.getDevices,
        on: FprintdBus.manager(at: owner),
        timeout: Self.unreachableTimeout)
    case .polkitd:
      let authority = BusTarget(
        name: owner,
        path: "/org/freedesktop/PolicyKit1/Authority",
        interface: BusTarget.properties)
      return bus.start(
        "GetAll",
        on: authority,
        [.string("org.freedesktop.PolicyKit1.Authority")],
        timeout: Self.unreachableTimeout)
    }
  }
}
