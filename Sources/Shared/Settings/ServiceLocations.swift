// The PAM module compiles this file too, so it keeps to Embedded Swift.

/// Where the service is: on the system bus, and on disk.
package enum ServiceLocations {
  package static let bus: String = "org.fingerkey.Service1"
  package static let path: String = "/org/fingerkey/Service1"
  package static let interface: String = "org.fingerkey.Service1"
  package static let busAddress: String = "unix:path=/run/dbus/system_bus_socket"
  package static let stateDirectory: String = "/var/lib/fingerkey"
  /// With a user's name after it, an empty file in the state directory that exists while the user has sign-in on.
  /// It decides nothing. It only lets the PAM module start fprintd while the service is still starting.
  package static let hintPrefix: String = "/uses-finger."
  /// An empty file that exists while the service is flooded. It only shortens the PAM module's waits.
  package static let floodSign: String = "/run/fingerkey/flooded"
}
