internal import CFingerKeySystemd
import FingerKeySystem

extension Bus {
  /// The largest signal that is read, in bytes. A larger one is ignored.
  private static let signalSizeLimit: Int = 64 * 1024
  /// The sender of the signals that sd-bus makes up itself.
  private static let localSender: String = "org.freedesktop.DBus.Local"

  /// Calls `handler` for each signal that fits the match rule.
  ///
  /// The handler must check the sender itself. Anyone may address a signal to us, and sd-bus accepts any sender where
  /// the rule has a well-known name.
  @discardableResult
  package func subscribe(
    _ rule: String,
    _ handler: @escaping @EventLoop (BusMessage) -> Void
  ) throws(BusError) -> Subscription {
    let slot = BusSlot(firesOnce: false) { message in
      let signal = try? RawMessage(borrowing: message).read(limit: Self.signalSizeLimit)
      if let signal {
        handler(signal)
      }
    }
    let signalRule = "type='signal'," + rule
    try add(slot) { handle, userData in
      // There is no callback for the bus's answer, so sd-bus closes the connection if the rule is refused.
      sd_bus_add_match_async(pointer, &handle, signalRule, BusSlot.callback, nil, userData)
    }
    return Subscription(slot: slot)
  }

  /// Calls `handler` whenever the owner of a bus name changes.
  ///
  /// - Parameters:
  ///   - filter: Further conditions for the match rule, such as `arg0='org.example.Name'`.
  ///   - handler: Receives the name and its new owner. The owner is empty if the name has none.
  @discardableResult
  package func watchOwners(
    _ filter: String,
    _ handler: @escaping @EventLoop (_ name: String, _ owner: String) -> Void
  ) throws(BusError) -> Subscription {
    let driver = BusTarget.messageBus.name
    let rule = "sender='\(driver)',interface='\(driver)',member='NameOwnerChanged',\(filter)"
    return try subscribe(rule) { signal in
      // Only the bus itself knows who owns a name.
      guard signal.sender == driver else { return }
      // The arguments are the name, the old owner and the new owner.
      guard let name = signal[0]?.string else { return }
      guard let newOwner = signal[2]?.string else { return }
      handler(name, newOwner)
    }
  }

  /// Calls `handler` if the connection to the bus is lost.
  package func onDisconnect(_ handler: @escaping @EventLoop () -> Void) throws(BusError) {
    try subscribe("sender='\(Self.localSender)',member='Disconnected'") { signal in
      guard signal.sender == Self.localSender else { return }
      handler()
    }
  }

  /// Sends a signal to `target.name` and to nobody else. A signal only informs, so a failure is ignored.
  package func emit(_ member: String, to target: BusTarget, _ values: [BusValue]) {
    try? sendSignal(member, to: target, values)
  }

  private func sendSignal(
    _ member: String,
    to target: BusTarget,
    _ values: [BusValue]
  ) throws(BusError) {
    let signal = try RawMessage { message in
      sd_bus_message_new_signal(pointer, &message, target.path, target.interface, member)
    }
    try BusError.check(sd_bus_message_set_destination(signal.pointer, target.name))
    try signal.append(values)
    try BusError.check(sd_bus_send(pointer, signal.pointer, nil))
  }
}
