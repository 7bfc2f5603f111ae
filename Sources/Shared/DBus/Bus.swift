internal import CFingerKeySystemd
import FingerKeySystem

/// One connection to the system bus. The owner must call `close`.
///
/// Only `flush` blocks, and connecting from inside a Flatpak.
@EventLoop
package final class Bus {
  /// The most messages that one `drain` handles, so that a flood cannot occupy the loop.
  private static let drainLimit: Int = 256

  /// The `sd_bus`. It is nil once the connection is closed, and sd-bus then refuses every call.
  private(set) var pointer: OpaquePointer?
  private var slots: [ObjectIdentifier: BusSlot] = [:]

  /// Connects to the system bus, or to the bus at `address`.
  package init(address: String?) throws(BusError) {
    do throws(BusError) {
      if let address {
        try connect(to: address)
      } else if FlatpakProxy.isInUse {
        try makeClient()
        try FlatpakProxy.start(pointer)
      } else {
        try BusError.check(sd_bus_open_system(&pointer))
      }
      guard let event = EventLoop.systemdEvent else { throw .closed }
      let priority = CInt(SD_EVENT_PRIORITY_NORMAL)
      try BusError.check(sd_bus_attach_event(pointer, event, priority))
    } catch {
      close()
      throw error
    }
  }

  private func connect(to address: String) throws(BusError) {
    try makeClient()
    try BusError.check(sd_bus_set_address(pointer, address))
    try BusError.check(sd_bus_start(pointer))
  }

  /// Makes an `sd_bus` that is not yet connected.
  private func makeClient() throws(BusError) {
    try BusError.check(sd_bus_new(&pointer))
    try BusError.check(sd_bus_set_bus_client(pointer, CInt(flag: true)))
    // Others could fill our table of descriptors, or send one that blocks when it is closed.
    try BusError.check(sd_bus_negotiate_fds(pointer, CInt(flag: false)))
  }

  /// Closes the connection, and drops whatever it has not sent yet. Calls that are in progress fail.
  package func close() {
    for slot in Array(slots.values) {
      remove(slot)
      slot.onClose()
    }
    pointer = sd_bus_close_unref(pointer)
  }

  /// Sends what is queued. It blocks, so it is only for a program that is about to exit.
  package func flush() {
    sd_bus_flush(pointer)
  }

  /// Passes the messages that have already arrived to their handlers, up to a limit.
  package func drain() {
    for _ in 0..<Self.drainLimit {
      // A handler may have closed the connection.
      if pointer == nil { return }
      let madeProgress = sd_bus_process(pointer, nil) > 0
      if !madeProgress { return }
    }
  }

  /// Gives a callback to sd-bus. `register` calls the sd-bus function that creates the slot.
  func add(
    _ slot: BusSlot,
    _ register: (_ handle: inout OpaquePointer?, _ userData: UnsafeMutableRawPointer) -> CInt
  ) throws(BusError) {
    // SAFETY: `slots` keeps the object alive for as long as sd-bus holds its address.
    let userData = Unmanaged.passUnretained(slot).toOpaque()
    try BusError.check(register(&slot.handle, userData))
    slots[ObjectIdentifier(slot)] = slot
    slot.bus = self
  }

  /// Takes a callback away from sd-bus, which will not call it again.
  func remove(_ slot: BusSlot) {
    slot.handle = sd_bus_slot_unref(slot.handle)
    slots[ObjectIdentifier(slot)] = nil
  }
}
