import CFingerKeySystemd
import FingerKeySystem

@testable import FingerKeyDBus

extension Bus {
  /// Blocks the event loop until the bus has routed everything that this connection has sent.
  func blockUntilRouted() throws {
    let driver = BusTarget.messageBus
    let call = try RawMessage { message in
      sd_bus_message_new_method_call(
        pointer,
        &message,
        driver.name,
        driver.path,
        driver.interface,
        "GetId")
    }
    try BusError.check(sd_bus_call(pointer, call.pointer, 0, nil, nil))
  }

  /// Sends a signal to everyone. The product itself sends each signal to one connection.
  func broadcast(_ member: String, from source: BusTarget, _ values: [BusValue]) throws {
    let signal = try RawMessage { message in
      sd_bus_message_new_signal(pointer, &message, source.path, source.interface, member)
    }
    try signal.append(values)
    try BusError.check(sd_bus_send(pointer, signal.pointer, nil))
  }

  /// Calls `handler` with the event name of each `Progress` signal.
  func onProgress(_ handler: @escaping @EventLoop (String?) -> Void) throws {
    try subscribe("member='Progress'") { handler($0[0]?.string) }
  }
}
