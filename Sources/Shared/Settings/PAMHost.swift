// The PAM module compiles this file too, so it must be valid Embedded Swift.

/// What fingerkey knows about a program that runs a PAM stack. `make generate` writes the manuals' lists from `all`.
package struct PAMHost: Sendable {
  /// The name of the host's file in `/etc/pam.d`.
  package let service: String
  /// How the finger is offered unless the settings say otherwise. It is nil if the finger is not offered.
  package var defaultMode: PromptMode?
  /// The host's default mode in version 0.1. Settings that were written for that version keep their meaning.
  package var formerMode: PromptMode?
  /// Root runs the host for a user who may have no session yet. These hosts are the default of `login-services`.
  package var isLoginProgram: Bool = false
  /// Success gives a shell or more rights. Such a host never counts as a screen locker.
  package var grantsAccess: Bool = false
  /// The host may print a PAM message into a command's own output, so the module writes to the terminal itself.
  package var needsTerminalOutput: Bool = false
  /// The host takes sudo's options and shows sudo's prompt.
  package var isSudo: Bool = false
  /// Lockers and network servers use this host's stack too. Only the real program on a console gets the finger.
  package var requiresConsole: Bool = false
  /// A socket may start the host. The process at the other end of that socket is then the real caller.
  package var actsForSocketPeer: Bool = false
  /// systemd runs the host on behalf of a `run0` command.
  package var isStartedByRun0: Bool = false
  /// The host's user is never at this machine.
  package var isRemote: Bool = false
  /// The host takes the password from its standard input, also if that is not a terminal.
  package var readsPasswordFromStandardInput: Bool = false
  /// The finger-only service that the host runs at the same time as this one.
  package var fingerService: String?
  /// When the finger's stack has unlocked the screen, the host gives this stack an empty password.
  package var answersEmptyAtExit: Bool = false
  /// The host checks no password until each message has had time to be read.
  package var holdsPasswordForMessages: Bool = false
  /// The host shows a message only until the PAM call returns.
  package var hidesMessagesAfterCall: Bool = false
  /// After an error message, the host invites a password although the PAM call is still running, and drops it.
  package var takesErrorMessageAsFailure: Bool = false
  /// The host does not return from showing a message until the user has confirmed it.
  package var waitsAtEachMessage: Bool = false

  package static let all: [PAMHost] = commands + greeters + lockers

  private static let commands: [PAMHost] = [
    sudo(service: "sudo", defaultMode: .terminal),
    sudo(service: "sudo-i", defaultMode: .terminal),
    PAMHost(service: "login", defaultMode: .terminal, isLoginProgram: true, grantsAccess: true, requiresConsole: true),
    PAMHost(
      service: "doas",
      defaultMode: .terminal,
      formerMode: .fingerThenPassword,
      grantsAccess: true,
      needsTerminalOutput: true),
    PAMHost(service: "su", defaultMode: .terminal, grantsAccess: true, readsPasswordFromStandardInput: true),
    PAMHost(service: "su-l", defaultMode: .terminal, grantsAccess: true, readsPasswordFromStandardInput: true),
    PAMHost(
      service: "polkit-1",
      defaultMode: .polkit,
      formerMode: .fingerThenPassword,
      grantsAccess: true,
      actsForSocketPeer: true),
    PAMHost(service: "systemd-run0", grantsAccess: true, isStartedByRun0: true),
    PAMHost(service: "sshd", isRemote: true),
  ]

  /// GDM's two services also serve GNOME's lock screen.
  private static let greeters: [PAMHost] = [
    PAMHost(service: "gdm-password", isLoginProgram: true, fingerService: "gdm-fingerprint"),
    PAMHost(service: "gdm-fingerprint", defaultMode: .fingerOnly, isLoginProgram: true, holdsPasswordForMessages: true),
    PAMHost(service: "sddm", defaultMode: .emptyPassword, isLoginProgram: true, takesErrorMessageAsFailure: true),
    PAMHost(service: "lightdm", defaultMode: .emptyPassword, isLoginProgram: true),
    PAMHost(service: "greetd", defaultMode: .emptyPassword, isLoginProgram: true),
    PAMHost(service: "cosmic-greeter", defaultMode: .emptyPassword, isLoginProgram: true),
    PAMHost(
      service: "plasmalogin",
      defaultMode: .emptyPassword,
      isLoginProgram: true,
      takesErrorMessageAsFailure: true),
  ]

  private static let lockers: [PAMHost] = [
    PAMHost(service: "kde", fingerService: "kde-fingerprint", answersEmptyAtExit: true),
    PAMHost(service: "kde-fingerprint", defaultMode: .fingerOnly, hidesMessagesAfterCall: true),
    PAMHost(service: "swaylock", defaultMode: .emptyPassword),
    PAMHost(service: "i3lock", defaultMode: .emptyPassword),
    PAMHost(service: "hyprlock", defaultMode: .emptyPassword),
    PAMHost(service: "gtklock", defaultMode: .emptyPassword),
    PAMHost(service: "xfce4-screensaver", defaultMode: .emptyPassword),
    PAMHost(service: "mate-screensaver", defaultMode: .emptyPassword),
    PAMHost(service: "cinnamon-screensaver", defaultMode: .emptyPassword, formerMode: .fingerThenPassword),
    PAMHost(service: "xscreensaver", defaultMode: .emptyPassword, waitsAtEachMessage: true),
  ]

  package static var defaultLoginServices: [String] {
    all.filter { $0.isLoginProgram }.map { $0.service }
  }

  /// The host of a PAM service. For a service that is not in the table, `service` is empty and no flag is set.
  package static func named(_ name: some Collection<UInt8>) -> PAMHost {
    if let known = all.first(where: { $0.service.utf8.elementsEqual(name) }) { return known }
    // sudoers can name other services, such as `sudo-askpass`.
    if name.starts(with: "sudo".utf8) { return sudo(service: "", defaultMode: nil) }
    return PAMHost(service: "")
  }

  private static func sudo(service: String, defaultMode: PromptMode?) -> PAMHost {
    PAMHost(service: service, defaultMode: defaultMode, grantsAccess: true, needsTerminalOutput: true, isSudo: true)
  }
}
