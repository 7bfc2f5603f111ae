import FingerKeyDBus
import FingerKeyMessages

/// fprintd's names on the bus.
enum FprintdBus {
  static let name: String = "net.reactivated.Fprint"
  /// All of fprintd's objects are below this path. A signal from the path itself means that a reader came or went.
  static let rootPath: String = "/net/reactivated/Fprint"
  /// The match rule for all of fprintd's signals.
  static let signalRule: String = "sender='\(name)',path_namespace='\(rootPath)'"
  static let deviceInterface: String = "net.reactivated.Fprint.Device"
  static let errorPrefix: String = "net.reactivated.Fprint.Error."

  /// The manager's method that lists the readers.
  static let getDevices: String = "GetDevices"
  /// A method of the manager that only open-fprintd has.
  static let openFprintdMethod: String = "RegisterDevice"
  /// The finger name that asks for a comparison with any enrolled finger.
  static let anyFinger: String = "any"
  /// How many characters are kept of the name of a reader or a print.
  private static let nameLengthLimit: Int = 100

  /// The object that lists the readers, at the connection `owner`.
  static func manager(at owner: String) -> BusTarget {
    BusTarget(
      name: owner,
      path: rootPath + "/Manager",
      interface: "net.reactivated.Fprint.Manager")
  }

  /// The object of one reader, at the connection `owner`.
  static func device(_ path: String, at owner: String) -> BusTarget {
    BusTarget(name: owner, path: path, interface: deviceInterface)
  }

  /// Turns a user name into fprintd's argument. A nil `user` is the caller.
  static func argument(for user: String?) throws(FprintError) -> BusValue {
    // fprintd takes an empty name as the caller's.
    guard let user else { return .string("") }
    // fprintd uses the name in a path without checking it.
    guard user.isPathComponent else { throw FprintError(.invalidUser) }
    return .string(user)
  }

  /// Makes a name that fprintd reported safe to print, and limits its length.
  static func printableName(_ name: String) -> String {
    String(name.prefix(nameLengthLimit)).printable
  }
}
