internal import CFingerKeySystemd
import FingerKeySystem
import Glibc

/// A method or a signal, as introspection shows it.
package struct BusMember: Sendable {
  package let name: String
  let isSignal: Bool
  let inputs: KeyValuePairs<String, String>
  let outputs: KeyValuePairs<String, String>

  package var firstInput: String? { inputs.first?.key }

  /// Each argument is a name and a signature.
  package static func method(
    _ name: String, _ inputs: KeyValuePairs<String, String>, gives outputs: KeyValuePairs<String, String> = [:]
  ) -> BusMember {
    BusMember(name: name, isSignal: false, inputs: inputs, outputs: outputs)
  }

  package static func signal(_ name: String, _ values: KeyValuePairs<String, String>) -> BusMember {
    BusMember(name: name, isSignal: true, inputs: values, outputs: [:])
  }
}

/// A call to one of our methods. sd-bus has checked its signature.
@EventLoop
package final class IncomingCall {
  package let sender: String
  package let member: String
  /// Nil once answered, so that the message is freed on the loop.
  private var message: RawMessage?

  fileprivate init(_ message: consuming RawMessage) {
    (sender, member) = (message.sender, message.member)
    self.message = consume message
  }

  /// The arguments, unless they take more than about `limit` bytes.
  package func arguments(limit: Int) throws(BusError) -> BusMessage {
    guard let arguments = try message?.read(limit: limit) else { throw .closed }
    return arguments
  }

  package func reply(_ values: [BusValue]) {
    guard let call = message?.pointer else { return }
    do throws(BusError) {
      let reply = try RawMessage { sd_bus_message_new_method_return(call, &$0) }
      try reply.append(values)
      try BusError.check(sd_bus_send(nil, reply.pointer, nil))
      message = nil
    } catch {
      fail(BusError(name: "org.freedesktop.DBus.Error.Failed", message: error.message))
    }
  }

  package func fail(_ failure: BusError) {
    guard let call = message?.pointer else { return }
    var error = sd_bus_error()
    sd_bus_error_set(&error, failure.name, failure.message)
    sd_bus_reply_method_error(call, &error)
    sd_bus_error_free(&error)
    message = nil
  }
}

extension Bus {
  /// Offers `members` to every user of the bus. `handler` must answer each call, now or later.
  package func export(
    _ members: [BusMember], as target: BusTarget, _ handler: @escaping @EventLoop (IncomingCall) -> Void
  ) throws(BusError) {
    let table = VTable(members)
    let slot = Slot(firesOnce: false) { message in
      if let call = try? IncomingCall(RawMessage(borrowing: message)) { handler(call) }
    }
    slot.onClose = { table.free() }
    try add(slot) { sd_bus_add_object_vtable(pointer, &$0, target.path, target.interface, table.rows, $1) }
  }

  /// How much we have sent that the bus has not read yet, as the kernel counts it.
  package var unreadBytes: Int {
    var count: CInt = 0
    return ioctl(sd_bus_get_fd(pointer), UInt(TIOCOUTQ), &count) == 0 ? Int(count) : 0
  }

  /// Calls `handler` for every call and signal that arrives, whatever it is for. While the bus is not taking our
  /// replies, calls are dropped unanswered, since sd-bus would queue hundreds of megabytes.
  package func watchTraffic(_ handler: @escaping @EventLoop () -> Void) throws(BusError) {
    let filter: sd_bus_message_handler_t = { message, slot, error in
      _ = Slot.handler(message, slot, error)
      var queued: UInt64 = 0
      sd_bus_get_n_queued_write(sd_bus_message_get_bus(message), &queued)
      return queued > 256 && sd_bus_message_is_method_call(message, nil, nil) > 0 ? 1 : 0
    }
    try add(Slot(firesOnce: false) { _ in handler() }) { sd_bus_add_filter(pointer, &$0, filter, $1) }
  }

  /// Takes a well-known name, or fails if another connection has it.
  package func requestName(_ name: String) async throws(BusError) {
    let (doNotQueue, nowOwner): (UInt32, Int) = (4, 1)
    let reply = try await call("RequestName", on: .driver, [.string(name), .uint32(doNotQueue)])
    guard reply[0]?.integer == nowOwner else { throw BusError(errno: EEXIST) }
  }
}

/// What the `SD_BUS_METHOD` family of macros would build. sd-bus keeps pointers into it.
private final class VTable {
  let rows: UnsafeMutablePointer<sd_bus_vtable>
  private let format: UnsafeMutablePointer<UInt32> = .allocate(capacity: 1)
  private var strings: [UnsafeMutablePointer<CChar>] = []

  init(_ members: [BusMember]) {
    rows = .allocate(capacity: members.count + 2)
    rows.initialize(repeating: sd_bus_vtable(), count: members.count + 2)
    rows[0].type = UInt8(ascii: "<")
    rows[0].x.start.element_size = MemoryLayout<sd_bus_vtable>.stride
    rows[0].x.start.features = UInt64(_SD_BUS_VTABLE_PARAM_NAMES)
    // Without this sd-bus ignores the features, and introspection names no argument.
    format.initialize(to: sd_bus_object_vtable_format)
    rows[0].x.start.vtable_format_reference = UnsafePointer(format)
    for (member, row) in zip(members, 1...) {
      let name = keep(member.name)
      let signature = keep(member.inputs.map(\.value).joined())
      let names = keep((Array(member.inputs) + Array(member.outputs)).map { $0.key + "\0" }.joined())
      if member.isSignal {
        rows[row].type = UInt8(ascii: "S")
        rows[row].x.signal = .init(member: name, signature: signature, names: names)
      } else {
        rows[row].type = UInt8(ascii: "M")
        rows[row].flags = UInt64(SD_BUS_VTABLE_UNPRIVILEGED)
        rows[row].x.method = .init(
          member: name, signature: signature, result: keep(member.outputs.map(\.value).joined()),
          handler: Slot.handler, offset: 0, names: names)
      }
    }
    rows[members.count + 1].type = UInt8(ascii: ">")
  }

  func free() {
    rows.deallocate()
    format.deallocate()
    for string in strings { string.deallocate() }
  }

  private func keep(_ text: String) -> UnsafePointer<CChar> {
    let bytes = Array(text.utf8CString)
    let copy = UnsafeMutablePointer<CChar>.allocate(capacity: bytes.count)
    copy.initialize(from: bytes, count: bytes.count)
    strings.append(copy)
    return UnsafePointer(copy)
  }
}
