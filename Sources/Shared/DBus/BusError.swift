import Glibc

/// An error reply, or a failure on our side of the connection.
package struct BusError: Error, Equatable, Sendable {
  package let name: String
  /// May be translated: branch on the name only.
  package let message: String

  package init(name: String, message: String) {
    self.name = name
    self.message = message
  }

  package static let cancelled: BusError = BusError(errno: ECANCELED)
  package static let tooLarge: BusError = BusError(errno: EMSGSIZE)
  package static let unsendable: BusError = BusError(errno: EINVAL)
  package static let malformed: BusError = BusError(errno: EBADMSG)
  static let closed: BusError = BusError(errno: ENOTCONN)

  /// The name less `org.freedesktop.DBus.Error.`, if it is one of the bus's own errors.
  package var standardName: String? { name(after: "org.freedesktop.DBus.Error.") }

  package func name(after prefix: String) -> String? {
    name.hasPrefix(prefix) ? String(name.dropFirst(prefix.count)) : nil
  }

  init(errno code: CInt) { self.init(name: "System.Error.\(code)", message: String(cString: strerror(code))) }

  /// Turns libsystemd's negative errno into an error, and passes any other result on.
  @discardableResult
  static func check(_ status: CInt) throws(BusError) -> CInt {
    guard status >= 0 else { throw BusError(errno: -status) }
    return status
  }
}
