import CFingerKeyPAMModule

/// The program that runs the PAM stack, as its PAM handle shows it.
struct PAMHandle {
  /// The kernel allows 6 MiB for a program's arguments and environment together.
  private static let startUpLimit: Int = 8 << 20

  let memory: TransactionState
  let service: Bytes
  /// The host has asked for no messages.
  let isSilent: Bool
  private let handle: OpaquePointer

  init?(_ handle: OpaquePointer?, flags: Int32) {
    guard let handle, let memory = TransactionState.of(handle) else { return nil }
    self.handle = handle
    self.memory = memory
    service = Bytes(cString: Self.text(PAM_SERVICE, of: handle))
    isSilent = UInt32(bitPattern: flags) & PAM_SILENT != 0
  }

  var user: Bytes { Bytes(cString: Self.text(PAM_USER, of: handle)) }
  var terminalName: Bytes { Bytes(cString: Self.text(PAM_TTY, of: handle)) }
  private var remoteHost: Bytes { Bytes(cString: Self.text(PAM_RHOST, of: handle)) }

  /// libpam's own copy, which it wipes. Nil if no module has asked for one yet.
  var password: UnsafeRawBufferPointer? {
    Self.text(PAM_AUTHTOK, of: handle).map { UnsafeRawBufferPointer(start: $0, count: Int(strlen($0))) }
  }

  /// How the finger is offered here. Nil if it is not.
  var mode: PromptMode? {
    let listed = PromptMode.of(service: service, settings: readSettings())
    // Graphical lockers borrow login's stack, and the terminal that started one is hidden behind it. So do network
    // servers, which must never get a touch. Both are left to the password modules and their conversation.
    if service.is("login"), !isConsoleLogin { return nil }
    return listed
  }

  /// The real login program runs as root, and names its own controlling terminal.
  private var isConsoleLogin: Bool { getuid() == 0 && ControllingTerminal.isControlling(terminalName) }

  /// Settings that cannot be read leave the default modes. If the service cannot read them either, it refuses.
  private func readSettings() -> [SettingsLine] {
    guard let file = readStart(of: SettingsLine.path, limit: SettingsLine.sizeLimit + 1) else {
      if lastError != ENOENT { logWarning("pam_fingerkey cannot read /etc/fingerkey.conf; run `fingerkey doctor`.") }
      return []
    }
    return file.count > SettingsLine.sizeLimit ? [] : SettingsLine.all(in: file)
  }

  /// Only saves a call: the service decides who is local.
  var isPlainlyRemote: Bool { service.is("sshd") || !(remoteHost.isEmpty || remoteHost.is("localhost")) }

  /// A guess, which only a host that runs as root can make.
  var expectsFinger: Bool {
    let hint = Bytes(ServiceLocations.stateDirectory.utf8) + ServiceLocations.hintPrefix.utf8 + user
    return !user.contains(UInt8(ascii: "/")) && faccessat(AT_FDCWD, hint.cString, F_OK, AT_EACCESS) == 0
  }

  var isSudo: Bool { service.starts(with: "sudo".utf8) }

  /// These hosts may print a PAM message into the command's own output, so the module writes to their terminal.
  var runsCommands: Bool { isSudo || service.is("doas") }

  /// Whether sudo was told to get the password in a way that leaves no room for a word about the finger.
  var hasOwnPrompt: Bool {
    guard isSudo else { return false }
    // getenv would not do: by now sudo answers it from the environment that it has made for the command.
    guard let commandLine = readStart(of: "/proc/self/cmdline", limit: Self.startUpLimit),
      let environment = readStart(of: "/proc/self/environ", limit: Self.startUpLimit)
    else { return true }
    return !SudoArguments.leaveUsualPrompt(commandLine)
      || environment.split(separator: 0).contains { $0.starts(with: "SUDO_PROMPT=".utf8) }
  }

  /// Who is signing in, and from where.
  var origin: [BusOption] {
    [.text("user", user)] + (remoteHost.isEmpty ? [] : [.text("remote-host", remoteHost)])
      + (terminalName.isEmpty ? [] : [.text("terminal", terminalName)]) + peer
  }

  /// Newer polkits start their helper from a socket, so only that socket's other end shows who is asking.
  private var peer: [BusOption] {
    // `struct ucred`
    var (peer, size): ((pid: UInt32, uid: UInt32, gid: UInt32), socklen_t) = ((0, 0, 0), 12)
    guard service.is("polkit-1"), getuid() == 0, getsockopt(STDIN_FILENO, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0
    else { return [] }
    return [.number("peer-uid", peer.uid), .number("peer-pid", peer.pid)]
  }

  /// Has the host ask for the user's name, unless it is known. False if the question was broken off.
  func askForUser() -> Bool {
    var name: UnsafePointer<CChar>?
    return pam_get_user(handle, &name, nil) == PAM_SUCCESS
  }

  /// Has the host ask for the password, unless it is known. The modules below then use that answer.
  func askForPassword() -> Bool {
    var answer: UnsafePointer<CChar>?
    return pam_get_authtok(handle, PAM_AUTHTOK, &answer, nil) == PAM_SUCCESS
  }

  /// Hands a typed password to the modules below. If that fails, they ask for it themselves.
  func pass(on line: TypedLine) {
    line.withCString { _ = pam_set_item(handle, PAM_AUTHTOK, $0) }
  }

  /// Shows one message through the host's conversation. False if the host could not.
  func show(_ text: Bytes, asError: Bool) -> Bool {
    var item: UnsafeRawPointer?
    guard !isSilent, pam_get_item(handle, PAM_CONV, &item) == PAM_SUCCESS,
      let conversation = item?.load(as: pam_conv.self), let converse = conversation.conv
    else { return false }
    var response: UnsafeMutablePointer<pam_response>?
    defer {
      free(response?.pointee.resp)
      free(response)
    }
    return text.cString.withUnsafeBufferPointer { text in
      withUnsafePointer(to: pam_message(msg_style: asError ? PAM_ERROR_MSG : PAM_TEXT_INFO, msg: text.baseAddress)) {
        var message: UnsafePointer<pam_message>? = $0
        return converse(1, &message, &response, conversation.appdata_ptr) == PAM_SUCCESS
      }
    }
  }

  private static func text(_ kind: Int32, of handle: OpaquePointer) -> UnsafePointer<CChar>? {
    var item: UnsafeRawPointer?
    return pam_get_item(handle, kind, &item) == PAM_SUCCESS ? item?.assumingMemoryBound(to: CChar.self) : nil
  }
}
