/// One interface of one object on the bus.
package struct BusTarget: Sendable {
  /// The bus itself. No client can send under this name.
  package static let messageBus: BusTarget = BusTarget(
    name: "org.freedesktop.DBus",
    path: "/org/freedesktop/DBus",
    interface: "org.freedesktop.DBus")

  package static let logind: BusTarget = BusTarget(
    name: "org.freedesktop.login1",
    path: "/org/freedesktop/login1",
    interface: "org.freedesktop.login1.Manager")

  /// The standard interface that reads an object's properties.
  package static let properties: String = "org.freedesktop.DBus.Properties"
  /// The standard interface that describes an object's methods and signals.
  package static let introspectable: String = "org.freedesktop.DBus.Introspectable"

  /// The connection that has the object, by a well-known name or by its unique name.
  package let name: String
  package let path: String
  package let interface: String

  package init(name: String, path: String, interface: String) {
    self.name = name
    self.path = path
    self.interface = interface
  }

  /// Another interface of the same object.
  package func with(interface: String) -> BusTarget {
    BusTarget(name: name, path: path, interface: interface)
  }
}
