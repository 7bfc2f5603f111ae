internal import CFingerKeySystemd
import Glibc

/// An error reply, or a failure on our side of the connection.
package struct BusError: Error, Equatable, Sendable {
  /// The task that waited for the reply was cancelled.
  package static let cancelled: BusError = BusError(errno: ECANCELED)
  /// A message is larger than the reader's limit.
  package static let tooLarge: BusError = BusError(errno: EMSGSIZE)
  /// A value cannot be put into a message.
  package static let unsendable: BusError = BusError(errno: EINVAL)
  /// A message does not have the expected contents or sender.
  package static let malformed: BusError = BusError(errno: EBADMSG)
  /// The connection or the call is no longer open.
  static let closed: BusError = BusError(errno: ENOTCONN)

  package let name: String
  /// A text for people. It may be translated, so decide by the name only.
  package let message: String

  package init(name: String, message: String) {
    self.name = name
    self.message = message
  }

  init(errno code: CInt) {
    name = "System.Error.\(code)"
    message = String(cString: strerror(code))
  }

  /// The bus's own error that this is, if it is one that we distinguish.
  package var standardError: StandardBusError? {
    switch name {
    case SD_BUS_ERROR_ACCESS_DENIED: .accessDenied
    case SD_BUS_ERROR_INTERACTIVE_AUTHORIZATION_REQUIRED: .interactiveAuthorizationRequired
    case SD_BUS_ERROR_NO_REPLY: .noReply
    case SD_BUS_ERROR_SERVICE_UNKNOWN: .serviceUnknown
    case SD_BUS_ERROR_UNKNOWN_METHOD: .unknownMethod
    case SD_BUS_ERROR_UNKNOWN_OBJECT: .unknownObject
    default: nil
    }
  }

  /// The rest of the name after `prefix`, or nil if the name does not begin with it.
  package func name(after prefix: String) -> String? {
    guard name.hasPrefix(prefix) else { return nil }
    return String(name.dropFirst(prefix.count))
  }

  /// Throws if `status` is one of libsystemd's negative error numbers. Any other status is returned.
  @discardableResult
  static func check(_ status: CInt) throws(BusError) -> CInt {
    guard status >= 0 else { throw BusError(errno: -status) }
    return status
  }
}

/// Errors that the D-Bus specification defines.
package enum StandardBusError: Sendable {
  case accessDenied
  case interactiveAuthorizationRequired
  /// The callee disconnected without replying.
  case noReply
  /// Nobody owns the name, and the bus knows no program to start for it.
  case serviceUnknown
  case unknownMethod
  case unknownObject
}
