import FingerKeySystem

/// A handler for signals. It stays active until it is cancelled or the bus is closed, even if this value is dropped.
package struct Subscription: Sendable {
  let slot: BusSlot

  @EventLoop
  package func cancel() {
    slot.bus?.remove(slot)
  }
}
