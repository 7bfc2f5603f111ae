import FingerKeyDBus
import FingerKeySettings
import FingerKeySystem

extension Bus {
  /// Calls `handler` with the service's unique name when it starts, and with nil when it exits.
  package func watchServiceOwner(_ handler: @escaping @EventLoop (String?) -> Void) throws(BusError) {
    try watchOwners("arg0='\(ServiceLocations.bus)'") { _, owner in
      handler(owner.isEmpty ? nil : owner)
    }
  }

  /// The service's unique name, if it is running. Asking does not start it.
  package func serviceOwner() async -> String? {
    let reply = try? await call("GetNameOwner", on: .messageBus, [.string(ServiceLocations.bus)])
    return reply?[0]?.string
  }
}
