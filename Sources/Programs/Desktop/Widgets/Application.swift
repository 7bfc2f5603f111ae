internal import CFingerKeyAdwaita
import FingerKeyCore
import FingerKeySystem
import Glibc

/// A program of which each desktop runs one copy (`AdwApplication`). It follows the desktop's dark style.
package enum Application {
  /// The name of the icon that both programs use.
  package static let icon: String = "org.fingerkey.Settings"

  /// Calls `start` once, and the closure that it returns whenever the program is launched, the first time too.
  /// A resident program stays when it has no window.
  package static func run(
    id: String, name: String, isResident: Bool = false, start: @escaping @GTKLoop () -> @GTKLoop () -> Void
  ) -> Never {
    if CommandLine.arguments.dropFirst() == ["--version"] {
      print("fingerkey \(fingerKeyVersion)")
      exit(0)
    }
    forbidCoreDumps()
    g_set_application_name(name)
    guard let application = adw_application_new(id, GApplicationFlags(rawValue: 0)).map(gpointer.init) else { exit(1) }
    let base = application.assumingMemoryBound(to: GApplication.self)
    nonisolated(unsafe) var launched: (@GTKLoop () -> Void)?
    connect(application, "activate") {
      if launched == nil {
        gtk_window_set_default_icon_name(icon)
        if isResident { g_application_hold(g_application_get_default()) }
        launched = start()
      }
      launched?()
    }
    exit(g_application_run(base, CommandLine.argc, CommandLine.unsafeArgv))
  }

  /// Where the session bus is, if the program is connected to one.
  @GTKLoop
  package static var sessionBusAddress: String? {
    guard g_application_get_dbus_connection(g_application_get_default()) != nil,
      let address = g_dbus_address_get_for_bus_sync(G_BUS_TYPE_SESSION, nil, nil)
    else { return nil }
    defer { g_free(address) }
    return String(cString: address)
  }
}

/// Calls `body` at each emission of a signal, whatever its arguments. A signal that wants an answer gets `answer`.
func connect(_ object: gpointer, _ signal: String, answer: Bool = false, _ body: @escaping @GTKLoop () -> Void) {
  // SAFETY: swapped, the user data comes first, and the C ABI lets a function ignore the arguments after it.
  typealias Handler = @convention(c) (gpointer?) -> gboolean
  let (yes, no): (Handler, Handler) = ({ Callback.run($0) + 1 }, { Callback.run($0) })
  g_signal_connect_data(
    object, signal, unsafeBitCast(answer ? yes : no, to: GCallback.self), Callback.retain(body),
    { data, _ in Callback.release(data) }, G_CONNECT_SWAPPED)
}
