// The PAM module compiles this file too, so it must be valid Embedded Swift.

/// Where the service is found on the system bus, and where it keeps its files.
package enum ServiceLocations {
  package static let bus: String = "org.fingerkey.Service1"
  package static let path: String = "/org/fingerkey/Service1"
  package static let interface: String = "org.fingerkey.Service1"
  package static let busAddress: String = "unix:path=/run/dbus/system_bus_socket"
  package static let stateDirectory: String = "/var/lib/fingerkey"

  /// This prefix and a user's name give the name of an empty file in the state directory.
  ///
  /// The file exists while that user has sign-in enabled. No decision depends on it. It only lets
  /// the PAM module and the service start fprintd before they know the user's state.
  package static let signInMarkerPrefix: String = "/uses-finger."

  /// An empty file that exists while the service is flooded with calls.
  ///
  /// Its only effect is that the PAM module waits less long.
  package static let floodMarkerPath: String = "/run/fingerkey/flooded"
}
