internal import CFingerKeySystemd
import FingerKeySystem

/// A callback that sd-bus holds (`sd_bus_slot`).
@EventLoop
final class BusSlot {
  /// The `sd_bus_slot`. Only `Bus.add` and `Bus.remove` change it.
  var handle: OpaquePointer?
  /// This reference is strong, so that a bus that nobody closed leaks instead of leaving sd-bus a dangling pointer.
  var bus: Bus?
  /// Runs if the bus is closed while it still has this slot.
  var onClose: @EventLoop () -> Void = {}

  private let firesOnce: Bool
  private let body: @EventLoop (_ message: OpaquePointer?) -> Void

  init(firesOnce: Bool, _ body: @escaping @EventLoop (_ message: OpaquePointer?) -> Void) {
    self.firesOnce = firesOnce
    self.body = body
  }

  /// The C function that sd-bus calls for every slot. Its user data is the slot's address.
  nonisolated static let callback: sd_bus_message_handler_t = { message, userData, _ in
    let notHandled: CInt = 0
    guard let userData else { return notHandled }
    let slot = Unmanaged<BusSlot>.fromOpaque(userData).takeUnretainedValue()
    // SAFETY: the closure below runs at once and on this thread.
    nonisolated(unsafe) let message = message
    let handled = EventLoop.callback {
      if slot.firesOnce {
        slot.bus?.remove(slot)
      }
      slot.body(message)
    }
    // A signal is reported as not handled, so that other subscriptions receive it too.
    let isSignal = sd_bus_message_is_signal(message, nil, nil) > 0
    if isSignal { return notHandled }
    return handled
  }
}
