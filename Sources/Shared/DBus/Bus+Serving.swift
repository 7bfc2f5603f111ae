internal import CFingerKeySystemd
import FingerKeySystem
import Glibc

extension Bus {
  /// How many messages may wait in sd-bus for room in the socket before new calls are dropped.
  private nonisolated static let writeQueueLimit: UInt64 = 256

  /// Offers `members` to every user of the bus. `handler` must answer each call, at once or later.
  ///
  /// Each of `constants` is a read-only property, for which `handler` is not called.
  package func export(
    _ members: [BusMember],
    constants: KeyValuePairs<String, UInt32> = [:],
    as target: BusTarget,
    _ handler: @escaping @EventLoop (IncomingCall) -> Void
  ) throws(BusError) {
    let table = VTable(members, constants: constants)
    let slot = BusSlot(firesOnce: false) { message in
      guard let call = try? IncomingCall(RawMessage(borrowing: message)) else { return }
      handler(call)
    }
    slot.onClose = { table.free() }
    try add(slot) { handle, userData in
      sd_bus_add_object_vtable(
        pointer,
        &handle,
        target.path,
        target.interface,
        table.rows,
        userData)
    }
  }

  /// Takes a well-known name.
  ///
  /// - Throws: An error if another connection has the name, or if the bus refuses it.
  package func requestName(_ name: String) async throws(BusError) {
    // These values are from the D-Bus specification. sd-bus's `SD_BUS_NAME_` flags have other meanings.
    let doNotQueue: UInt32 = 4
    let becamePrimaryOwner = 1

    let reply = try await call("RequestName", on: .messageBus, [.string(name), .uint32(doNotQueue)])
    guard reply[0]?.integer == becamePrimaryOwner else {
      throw BusError(errno: EEXIST)
    }
  }

  /// How many bytes we have sent that the bus has not read yet, as the kernel counts them.
  package var unreadBytes: Int {
    let socket = sd_bus_get_fd(pointer)
    var count: CInt = 0
    guard ioctl(socket, UInt(TIOCOUTQ), &count) == 0 else { return 0 }
    return Int(count)
  }

  /// Calls `handler` for every call and signal that arrives, whatever it is for.
  ///
  /// From then on, calls are dropped without an answer while the bus is not reading our replies. Otherwise sd-bus
  /// would queue hundreds of megabytes.
  package func watchTraffic(_ handler: @escaping @EventLoop () -> Void) throws(BusError) {
    let filter: sd_bus_message_handler_t = { message, userData, error in
      _ = BusSlot.callback(message, userData, error)
      // sd-bus passes a message to no other handler once a filter reports it as handled.
      return CInt(flag: Bus.mustDrop(message))
    }
    let slot = BusSlot(firesOnce: false) { _ in handler() }
    try add(slot) { handle, userData in
      sd_bus_add_filter(pointer, &handle, filter, userData)
    }
  }

  private nonisolated static func mustDrop(_ message: OpaquePointer?) -> Bool {
    var queuedCount: UInt64 = 0
    sd_bus_get_n_queued_write(sd_bus_message_get_bus(message), &queuedCount)
    guard queuedCount > writeQueueLimit else { return false }
    // Only a call would add a reply to the queue.
    return sd_bus_message_is_method_call(message, nil, nil) > 0
  }
}
