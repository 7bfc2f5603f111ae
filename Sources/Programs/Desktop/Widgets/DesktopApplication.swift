internal import CFingerKeyAdwaita
import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// A program of which each desktop runs one copy (`AdwApplication`). It follows the desktop's dark style.
package enum DesktopApplication {
  /// The name of the icon that both programs use.
  package static let iconName: String = "org.fingerkey.Settings"

  @GTKLoop private static var onLaunch: (@GTKLoop (String?) -> Void)?
  @GTKLoop private static var optionOfNextLaunch: String?

  /// Runs the program until it ends.
  ///
  /// - Parameters:
  ///   - id: The program's name on the session bus.
  ///   - isResident: Whether the program keeps running while it has no window.
  ///   - options: The names of the program's command-line options, without the dashes. A launch takes one at most.
  ///   - start: Is called once. The closure that it returns is called at each launch, the first one too.
  package static func run(
    id: String,
    isResident: Bool = false,
    options: [String] = [],
    start: @escaping @GTKLoop () -> @GTKLoop (_ option: String?) -> Void
  ) -> Never {
    if CommandLine.arguments.dropFirst() == ["--version"] {
      print("fingerkey \(fingerKeyVersion)")
      exit(EXIT_SUCCESS)
    }
    forbidCoreDumps()
    Translation.useLocaleOfUser()
    g_set_application_name(WindowMessage.applicationName.text)
    let noFlags = GApplicationFlags(rawValue: 0)
    guard let application = gpointer(adw_application_new(id, noFlags)) else {
      exit(EXIT_FAILURE)
    }
    GLibCallback.connect(to: "activate", of: application) {
      if onLaunch == nil {
        gtk_window_set_default_icon_name(iconName)
        if isResident {
          g_application_hold(g_application_get_default())
        }
        onLaunch = start()
      }
      onLaunch?(optionOfNextLaunch.take())
    }
    // SAFETY: an AdwApplication is a GApplication.
    let base = application.assumingMemoryBound(to: GApplication.self)
    var argumentCount = CommandLine.argc
    for option in options {
      guard let action = g_simple_action_new(option, nil) else { continue }
      // An action carries the option to the copy that is running, just before the launch itself.
      GLibCallback.connect(to: "activate", of: gpointer(action)) {
        optionOfNextLaunch = option
      }
      g_action_map_add_action(OpaquePointer(application), action)
      if CommandLine.arguments.dropFirst() == ["--" + option], g_application_register(base, nil, nil) != gFalse {
        g_action_group_activate_action(OpaquePointer(application), option, nil)
        argumentCount = 1
      }
    }
    let status = g_application_run(base, argumentCount, CommandLine.unsafeArgv)
    exit(status)
  }

  /// Starts another program. With the desktop's `activationToken`, its window may take the focus.
  @GTKLoop
  package static func launch(_ command: String, activationToken: String?) {
    let noFlags = GAppInfoCreateFlags(rawValue: 0)
    guard let program = g_app_info_create_from_commandline(command, nil, noFlags, nil) else { return }
    defer { g_object_unref(gpointer(program)) }
    let context = g_app_launch_context_new()
    defer { g_object_unref(context) }
    if let activationToken {
      g_app_launch_context_setenv(context, "XDG_ACTIVATION_TOKEN", activationToken)
      g_app_launch_context_setenv(context, "DESKTOP_STARTUP_ID", activationToken)
    }
    g_app_info_launch(program, nil, context, nil)
  }

  /// Makes GTK draw without the GPU, unless the user has chosen a renderer. Call it before `run`.
  package static func preferSoftwareRendering() {
    let keepExistingValue: CInt = 0
    setenv("GSK_RENDERER", "cairo", keepExistingValue)
  }

  /// Writes `message` to standard error, which a desktop sends to its log.
  package static func log(_ message: Message) {
    let line = message.english + "\n"
    write(STDERR_FILENO, line, line.utf8.count)
  }

  /// Writes `message` to standard error, and ends the program with a failure.
  package static func fail(with message: Message) -> Never {
    log(message)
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
