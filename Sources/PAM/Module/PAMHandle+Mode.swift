import CFingerKeyPAMModule

/// The most that is read of a command line or an environment. The kernel allows 6 MiB for both together.
private let processFileLimit: Int = 8 * 1024 * 1024

// Whether the finger is offered in this host, and how.
extension PAMHandle {
  /// How the finger is offered here. It is nil if the finger is not offered.
  var mode: PromptMode? {
    // Graphical lockers use login's stack, and the terminal that started such a locker is hidden behind it.
    // Network servers use that stack too, and must never get a touch. Both are left to the password modules
    // and their conversation.
    if host.requiresConsole, !isConsoleLogin { return nil }
    return mode(of: serviceName)
  }

  func mode(of service: Bytes) -> PromptMode? {
    PromptMode.of(service: service, settings: readSettings())
  }

  /// Whether the host gets the password in a way that leaves no place for a message about the finger.
  var mayBypassTerminalPrompt: Bool {
    // The password comes through a pipe.
    if host.readsPasswordFromStandardInput, isatty(STDIN_FILENO) == 0 { return true }
    guard host.isSudo else { return false }

    // The finger is not offered if either file cannot be read.
    let commandLine = readStart(ofFile: "/proc/self/cmdline", limit: processFileLimit)
    guard let commandLine else { return true }
    // getenv cannot be used: at this point sudo answers it from the environment that it has made for the command.
    let environment = readStart(ofFile: "/proc/self/environ", limit: processFileLimit)
    guard let environment else { return true }

    guard SudoArguments.usesUsualPrompt(commandLine) else { return true }
    let variables = environment.split(separator: 0)
    return variables.contains { $0.starts(with: "SUDO_PROMPT=".utf8) }
  }

  /// Whether the user probably has sign-in on. This is a guess, and only a host that runs as root can make it.
  var expectsFinger: Bool {
    // Such a name could lead out of the state directory.
    if user.contains(UInt8(ascii: "/")) { return false }
    var markerPath = Bytes(ServiceLocations.stateDirectory.utf8)
    markerPath += ServiceLocations.signInMarkerPrefix.utf8
    markerPath += user
    let status = faccessat(AT_FDCWD, markerPath.cString, F_OK, AT_EACCESS)
    return status == 0
  }

  /// The real login program runs as root, and names its own controlling terminal.
  private var isConsoleLogin: Bool {
    guard getuid() == 0 else { return false }
    return ControllingTerminal.isControlling(terminalName)
  }

  /// Settings that cannot be read leave the default modes. If the service cannot read them either, it refuses.
  private func readSettings() -> [SettingsLine] {
    // The extra byte shows whether the file is over the limit.
    let file = readStart(ofFile: SettingsLine.path, limit: SettingsLine.sizeLimit + 1)
    guard let file else {
      if lastError != ENOENT {
        logWarning("pam_fingerkey cannot read /etc/fingerkey.conf; run `fingerkey doctor`.")
      }
      return []
    }
    if file.count > SettingsLine.sizeLimit { return [] }
    return SettingsLine.all(in: file)
  }
}
