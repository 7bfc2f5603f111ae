internal import CFingerKeySystemd
import FingerKeyCore
import FingerKeySystem

/// An object's interface on the bus.
package struct BusTarget: Sendable {
  package let name: String
  package let path: String
  package let interface: String

  package init(name: String, path: String, interface: String) {
    (self.name, self.path, self.interface) = (name, path, interface)
  }

  package func with(interface: String) -> BusTarget { BusTarget(name: name, path: path, interface: interface) }

  /// The bus itself. No client can send under this name.
  package static let driver: BusTarget = BusTarget(
    name: "org.freedesktop.DBus", path: "/org/freedesktop/DBus", interface: "org.freedesktop.DBus")
  package static let logind: BusTarget = BusTarget(
    name: "org.freedesktop.login1", path: "/org/freedesktop/login1", interface: "org.freedesktop.login1.Manager")

  package static let properties: String = "org.freedesktop.DBus.Properties"
}

/// One connection to the system bus. Nothing here blocks. Its owner must `close` it.
@EventLoop
package final class Bus {
  private(set) var pointer: OpaquePointer?
  private var slots: [ObjectIdentifier: Slot] = [:]

  /// Connects to the system bus, or to the one at `address`.
  package init(address: String?) throws(BusError) {
    do throws(BusError) {
      if let address {
        try BusError.check(sd_bus_new(&pointer))
        try BusError.check(sd_bus_set_address(pointer, address))
        try BusError.check(sd_bus_set_bus_client(pointer, 1))
        // Others could fill our table with descriptors, or send one that blocks when it is closed.
        try BusError.check(sd_bus_negotiate_fds(pointer, 0))
        try BusError.check(sd_bus_start(pointer))
      } else {
        try BusError.check(sd_bus_open_system(&pointer))
      }
      guard let event = EventLoop.systemdEvent else { throw .closed }
      try BusError.check(sd_bus_attach_event(pointer, event, 0))
    } catch {
      close()
      throw error
    }
  }

  /// Drops the connection and whatever it has not sent yet. Calls under way fail.
  package func close() {
    for slot in Array(slots.values) {
      remove(slot)
      slot.onClose()
    }
    pointer = sd_bus_close_unref(pointer)
  }

  /// Writes out what is queued. It blocks, so it is only for a program that is about to exit.
  package func flush() { sd_bus_flush(pointer) }

  /// Hands what has already arrived to its handlers. The bound keeps a flood from holding the loop.
  package func drain() {
    for _ in 0..<256 {
      guard pointer != nil, sd_bus_process(pointer, nil) > 0 else { return }
    }
  }

  /// Sends a call now; its reply can be awaited later, so that several can be under way at once.
  /// `interactive` lets the callee ask polkit to prompt.
  package func start(
    _ method: String, on target: BusTarget, _ values: [BusValue] = [], timeout: Duration = .seconds(5),
    interactive: Bool = false
  ) -> PendingCall {
    let replies = Mailbox<Result<BusMessage, BusError>>()
    let slot = Slot(firesOnce: true) { message in
      replies.post(Result { () throws(BusError) in try RawMessage(borrowing: message).read(limit: 16 << 20) })
    }
    slot.onClose = { replies.post(.failure(.closed)) }
    do throws(BusError) {
      let call = try RawMessage {
        sd_bus_message_new_method_call(pointer, &$0, target.name, target.path, target.interface, method)
      }
      try BusError.check(sd_bus_message_set_allow_interactive_authorization(call.pointer, interactive ? 1 : 0))
      try call.append(values)
      let message = call.pointer
      try add(slot) { sd_bus_call_async(pointer, &$0, message, Slot.handler, $1, max(timeout.microseconds, 1)) }
      _ = consume call
    } catch {
      replies.post(.failure(error))
    }
    return PendingCall(replies: replies, callee: target.name)
  }

  @discardableResult
  package func call(
    _ method: String, on target: BusTarget, _ values: [BusValue] = [], timeout: Duration = .seconds(5)
  ) async throws(BusError) -> BusMessage {
    try await start(method, on: target, values, timeout: timeout).reply()
  }

  /// Calls `handler` for each signal that fits the match rule. Anyone may address a signal to us, and sd-bus takes
  /// any sender for a well-known name, so the handler must check the sender itself.
  @discardableResult
  package func subscribe(_ rule: String, _ handler: @escaping @EventLoop (BusMessage) -> Void) throws(BusError)
    -> Subscription
  {
    let slot = Slot(firesOnce: false) { message in
      if let signal = try? RawMessage(borrowing: message).read(limit: 64 << 10) { handler(signal) }
    }
    // With no callback for the bus's answer, sd-bus closes the connection if the rule is refused.
    try add(slot) { sd_bus_add_match_async(pointer, &$0, "type='signal'," + rule, Slot.handler, nil, $1) }
    return Subscription(slot: slot)
  }

  /// Calls `handler` with a name and its new owner, which is empty if it has none. `filter` narrows the match rule.
  @discardableResult
  package func watchOwners(
    _ filter: String, _ handler: @escaping @EventLoop (_ name: String, _ owner: String) -> Void
  ) throws(BusError) -> Subscription {
    let driver = BusTarget.driver.name
    return try subscribe("sender='\(driver)',interface='\(driver)',member='NameOwnerChanged',\(filter)") { signal in
      guard signal.sender == driver, let name = signal[0]?.string, let owner = signal[2]?.string else { return }
      handler(name, owner)
    }
  }

  /// Calls `handler` if the bus goes away.
  package func onDisconnect(_ handler: @escaping @EventLoop () -> Void) throws(BusError) {
    let local = "org.freedesktop.DBus.Local"
    try subscribe("sender='\(local)',member='Disconnected'") { if $0.sender == local { handler() } }
  }

  /// Sends a signal to `target.name` alone. A signal is only news, so a failure is dropped.
  package func emit(_ member: String, to target: BusTarget, _ values: [BusValue]) {
    do throws(BusError) {
      let signal = try RawMessage { sd_bus_message_new_signal(pointer, &$0, target.path, target.interface, member) }
      try BusError.check(sd_bus_message_set_destination(signal.pointer, target.name))
      try signal.append(values)
      sd_bus_send(pointer, signal.pointer, nil)
    } catch {}
  }

  func add(_ slot: Slot, _ make: (inout OpaquePointer?, UnsafeMutableRawPointer) -> CInt) throws(BusError) {
    // SAFETY: `slots` keeps the object alive for as long as sd-bus holds its address.
    try BusError.check(make(&slot.pointer, Unmanaged.passUnretained(slot).toOpaque()))
    slots[ObjectIdentifier(slot)] = slot
    slot.bus = self
  }

  fileprivate func remove(_ slot: Slot) {
    slot.pointer = sd_bus_slot_unref(slot.pointer)
    slots[ObjectIdentifier(slot)] = nil
  }
}

/// Lasts until it is cancelled or the bus is closed.
package struct Subscription: Sendable {
  fileprivate let slot: Slot

  @EventLoop
  package func cancel() { slot.bus?.remove(slot) }
}

/// A call that has been sent.
package struct PendingCall: Sendable {
  let replies: Mailbox<Result<BusMessage, BusError>>
  let callee: String

  /// Whether a reply or an error has come by the deadline. It uses the reply up.
  @EventLoop
  package func isAnswered(by deadline: Duration) async -> Bool { await replies.next(until: deadline) != nil }

  /// Waits for the reply, once. Cancelling the task ends the wait but not the callee's work.
  @EventLoop
  @discardableResult
  package func reply() async throws(BusError) -> BusMessage {
    guard let reply = try await replies.next()?.get() else { throw .cancelled }
    let calleeIsExact = callee.hasPrefix(":") || callee == BusTarget.driver.name
    guard !calleeIsExact || reply.sender == callee else { throw .malformed }
    return reply
  }
}

/// A callback that sd-bus holds (`sd_bus_slot`).
@EventLoop
final class Slot {
  fileprivate var pointer: OpaquePointer?
  /// Strong, so that a bus that nobody closed leaks instead of leaving sd-bus with a dangling pointer.
  fileprivate var bus: Bus?
  var onClose: @EventLoop () -> Void = {}
  private let firesOnce: Bool
  private let body: @EventLoop (OpaquePointer?) -> Void

  init(firesOnce: Bool, _ body: @escaping @EventLoop (OpaquePointer?) -> Void) {
    (self.firesOnce, self.body) = (firesOnce, body)
  }

  nonisolated static let handler: sd_bus_message_handler_t = { message, pointer, _ in
    guard let pointer else { return 0 }
    let slot = Unmanaged<Slot>.fromOpaque(pointer).takeUnretainedValue()
    nonisolated(unsafe) let message = message
    let handled = EventLoop.callback {
      if slot.firesOnce { slot.bus?.remove(slot) }
      slot.body(message)
    }
    // A signal is left unhandled so that other matches see it too.
    return sd_bus_message_is_signal(message, nil, nil) > 0 ? 0 : handled
  }
}
