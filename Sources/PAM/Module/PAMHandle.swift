import CFingerKeyPAMModule

/// The PAM handle of one call into the module: its items, and its conversation with the user.
struct PAMHandle {
  let state: TransactionState
  /// The name of the PAM service, such as `sudo`.
  let serviceName: Bytes
  /// What is known about the program that runs this service.
  let host: PAMHost
  /// The host has asked for no messages.
  let isSilent: Bool
  private let handle: OpaquePointer

  init?(_ handle: OpaquePointer?, flags: Int32) {
    guard let handle else { return nil }
    guard let state = TransactionState.findOrCreate(in: handle) else { return nil }
    self.handle = handle
    self.state = state
    serviceName = Bytes(cString: Self.textItem(PAM_SERVICE, of: handle))
    host = PAMHost.named(serviceName)
    isSilent = UInt32(bitPattern: flags) & PAM_SILENT != 0
  }

  // MARK: Items

  var user: Bytes {
    bytes(ofItem: PAM_USER)
  }

  var terminalName: Bytes {
    bytes(ofItem: PAM_TTY)
  }

  var remoteHost: Bytes {
    bytes(ofItem: PAM_RHOST)
  }

  /// libpam's own copy of the password, which libpam wipes. It is nil until a module has asked for the password.
  var password: UnsafeRawBufferPointer? {
    guard let text = Self.textItem(PAM_AUTHTOK, of: handle) else { return nil }
    let length = Int(strlen(text))
    return UnsafeRawBufferPointer(start: text, count: length)
  }

  /// Gives a typed password to the modules below. If that fails, they ask for the password themselves.
  func setPassword(_ line: TypedLine) {
    line.withCString { password in
      _ = pam_set_item(handle, PAM_AUTHTOK, password)
    }
  }

  private func bytes(ofItem item: Int32) -> Bytes {
    Bytes(cString: Self.textItem(item, of: handle))
  }

  private static func textItem(_ item: Int32, of handle: OpaquePointer) -> UnsafePointer<CChar>? {
    var value: UnsafeRawPointer?
    let status = pam_get_item(handle, item, &value)
    guard status == PAM_SUCCESS else { return nil }
    return value?.assumingMemoryBound(to: CChar.self)
  }

  // MARK: PAM's environment

  func hasVariable(_ name: String) -> Bool {
    pam_getenv(handle, name) != nil
  }

  /// Sets a variable with `NAME=value`, or removes it with `NAME` alone.
  ///
  /// - Returns: False if that failed.
  func putVariable(_ assignment: String) -> Bool {
    pam_putenv(handle, assignment) == PAM_SUCCESS
  }

  // MARK: Conversation

  /// Makes the host ask for the user's name, unless it is known.
  ///
  /// - Returns: False if the question was interrupted.
  func askForUser() -> Bool {
    var name: UnsafePointer<CChar>?
    let status = pam_get_user(handle, &name, nil)
    return status == PAM_SUCCESS
  }

  /// Makes the host ask for the password, unless it is known. The modules below then use that answer.
  ///
  /// - Returns: False if the question was interrupted.
  func askForPassword() -> Bool {
    var answer: UnsafePointer<CChar>?
    let status = pam_get_authtok(handle, PAM_AUTHTOK, &answer, nil)
    return status == PAM_SUCCESS
  }

  /// Shows one message through the host's conversation.
  ///
  /// - Returns: False if the host could not show it.
  func show(_ text: Bytes, asError: Bool) -> Bool {
    if isSilent { return false }
    let style = asError ? PAM_ERROR_MSG : PAM_TEXT_INFO
    return text.cString.withUnsafeBufferPointer { characters in
      let message = pam_message(msg_style: style, msg: characters.baseAddress)
      return send(message)
    }
  }

  private var conversation: pam_conv? {
    var value: UnsafeRawPointer?
    let status = pam_get_item(handle, PAM_CONV, &value)
    guard status == PAM_SUCCESS else { return nil }
    return value?.load(as: pam_conv.self)
  }

  private func send(_ message: pam_message) -> Bool {
    guard let conversation else { return false }
    guard let converse = conversation.conv else { return false }

    // SAFETY: the host allocates the response and its text with malloc, and the module must free both.
    var response: UnsafeMutablePointer<pam_response>?
    defer {
      free(response?.pointee.resp)
      free(response)
    }
    let status = withUnsafePointer(to: message) { pointer in
      var messages: UnsafePointer<pam_message>? = pointer
      return converse(1, &messages, &response, conversation.appdata_ptr)
    }
    return status == PAM_SUCCESS
  }
}
