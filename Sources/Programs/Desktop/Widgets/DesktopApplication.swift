internal import CFingerKeyAdwaita
import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// A program of which each desktop runs one copy (`AdwApplication`). It follows the desktop's dark style.
package enum DesktopApplication {
  /// The name of the icon that both programs use.
  package static let iconName: String = "org.fingerkey.Settings"

  /// Runs the program until it ends.
  ///
  /// - Parameters:
  ///   - id: The program's name on the session bus.
  ///   - isResident: Whether the program keeps running while it has no window.
  ///   - start: Is called once. The closure that it returns is called at each launch, the first one too.
  package static func run(
    id: String,
    isResident: Bool = false,
    start: @escaping @GTKLoop () -> @GTKLoop () -> Void
  ) -> Never {
    if CommandLine.arguments.dropFirst() == ["--version"] {
      print("fingerkey \(fingerKeyVersion)")
      exit(EXIT_SUCCESS)
    }
    forbidCoreDumps()
    g_set_application_name(WindowMessage.applicationName.text)
    let noFlags = GApplicationFlags(rawValue: 0)
    guard let application = gpointer(adw_application_new(id, noFlags)) else {
      exit(EXIT_FAILURE)
    }
    // SAFETY: only the handler below uses this variable, and it always runs on the loop's thread.
    nonisolated(unsafe) var onLaunch: (@GTKLoop () -> Void)?
    GLibCallback.connect(to: "activate", of: application) {
      if onLaunch == nil {
        gtk_window_set_default_icon_name(iconName)
        if isResident {
          g_application_hold(g_application_get_default())
        }
        onLaunch = start()
      }
      onLaunch?()
    }
    // SAFETY: an AdwApplication is a GApplication.
    let base = application.assumingMemoryBound(to: GApplication.self)
    let status = g_application_run(base, CommandLine.argc, CommandLine.unsafeArgv)
    exit(status)
  }

  /// Makes GTK draw without the GPU, unless the user has chosen a renderer. Call it before `run`.
  package static func preferSoftwareRendering() {
    let keepExistingValue: CInt = 0
    setenv("GSK_RENDERER", "cairo", keepExistingValue)
  }

  /// Writes `message` to standard error, and ends the program with a failure.
  package static func fail(with message: Message) -> Never {
    let line = message.text + "\n"
    write(STDERR_FILENO, line, line.utf8.count)
    exit(EXIT_FAILURE)
  }

  /// The address of the session bus, if the program is connected to one.
  @GTKLoop
  package static var sessionBusAddress: String? {
    guard g_application_get_dbus_connection(g_application_get_default()) != nil else {
      return nil
    }
    guard let address = g_dbus_address_get_for_bus_sync(G_BUS_TYPE_SESSION, nil, nil) else {
      return nil
    }
    defer { g_free(address) }
    return String(cString: address)
  }
}
