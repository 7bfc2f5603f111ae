/// The receiver of a call.
struct ModuleBusTarget {
  let name: String
  let path: String
  let interface: String

  /// fingerkey's service.
  static let service: ModuleBusTarget = ModuleBusTarget(
    name: ServiceLocations.bus,
    path: ServiceLocations.path,
    interface: ServiceLocations.interface)

  /// The standard interface of the service that has `Ping`.
  static let servicePeer: ModuleBusTarget = ModuleBusTarget(
    name: ServiceLocations.bus,
    path: ServiceLocations.path,
    interface: "org.freedesktop.DBus.Peer")

  /// The bus itself, which D-Bus calls the driver.
  static let messageBus: ModuleBusTarget = ModuleBusTarget(
    name: "org.freedesktop.DBus",
    path: "/org/freedesktop/DBus",
    interface: "org.freedesktop.DBus")
}
