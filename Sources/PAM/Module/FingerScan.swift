import CFingerKeyPAMModule

/// What a `FingerScan` reports to its caller.
enum FingerScanEvent {
  /// The service has a sentence for the user, and the scan continues. A miss is a finger that did not match.
  case progress(Bytes, isMiss: Bool)
  /// The service has confirmed a matching finger.
  case match
  /// The scan has ended without a match. There is no sentence for a user who is not known to use the finger.
  case failed(Bytes?)
}

/// One `SignIn` call, from the request to the reply.
final class FingerScan {
  /// How long the module stops calling a service that did not answer.
  private static let retryDelaySeconds: Int64 = 30

  /// The user was invited to touch the reader, or earlier misses are the reason why not.
  private(set) var fingerprintWasOffered: Bool = false

  private let connection: ServiceConnection
  private let state: TransactionState
  private let timeoutSeconds: UInt32?
  private var deadline: Deadline
  /// The service has said that the user may have a sign-in credential, valid or revoked. Other users
  /// never see a message from the module.
  private var mayShowRefusal: Bool = false

  /// Sends the `SignIn` call. It fails if the service cannot be asked.
  ///
  /// - Parameters:
  ///   - pam: The handle that names the user and the host.
  ///   - timeoutSeconds: Shortens the service's own time-out for the prompt.
  ///   - delaysPassword: Whether the user can type a password only after this scan.
  init?(for pam: PAMHandle, timeoutSeconds: UInt32? = nil, delaysPassword: Bool = false) {
    if delaysPassword {
      deadline = ServiceConnection.deadlineThatDelaysPassword
    } else {
      deadline = ServiceConnection.usualDeadline
    }
    // The first message from the service clears this.
    pam.state.serviceDidNotRespond = true

    var options = pam.originOptions
    if let timeoutSeconds {
      options.append(.number(.timeout, timeoutSeconds))
    }

    guard pam.state.askAgainAt.hasPassed else { return nil }
    guard let connection = ServiceConnection() else { return nil }
    let wasSent = connection.send(
      .signIn,
      arguments: [.text(pam.service), .options(options)])
    guard wasSent else { return nil }
    if pam.expectsFinger { connection.startFprintd() }

    self.connection = connection
    self.timeoutSeconds = timeoutSeconds
    state = pam.state
  }

  /// Returns the next event, if there is one. It never blocks. Do not call it again after `match` or `failed`.
  func receiveEvent() -> FingerScanEvent? {
    // The deadline is checked first, so that a match does not count if it waited while the host was stopped or
    // the machine slept.
    if deadline.hasPassed {
      if state.serviceDidNotRespond {
        state.askAgainAt = Deadline(seconds: Self.retryDelaySeconds)
      }
      return handleLostService()
    }

    switch connection.receive() {
    case .nothingYet:
      return nil
    case .failure:
      return handleLostService()
    case .message(let message):
      state.serviceDidNotRespond = false
      if connection.isReply(message) { return handleReply(message) }
      if message.isProgressSignal { return handleProgress(message) }
      return nil
    }
  }

  /// Sleeps until there may be an event, until one of `others` is ready, or until `limit`.
  func wait(until limit: Deadline = .never, orFor others: [pollfd] = []) {
    connection.wait(until: min(deadline, limit), orFor: others)
  }

  /// Frees the reader without waiting for an answer.
  func cancel(passwordChosen: Bool = false) {
    if passwordChosen {
      let options: [BusOption] = [.flag(.passwordChosen, true)]
      _ = connection.send(.cancel, arguments: [.options(options)])
    }
    connection.disconnect()
  }

  private func handleReply(_ reply: ModuleBusMessage) -> FingerScanEvent {
    // This is the only source of a match. The connection has checked that the service sent the reply.
    if reply.isMethodReturn { return .match }

    guard let error = reply.error else { return handleLostService() }
    guard error.name.starts(with: ErrorName.prefix.utf8) else { return handleLostService() }
    if error.name.equals(ErrorName.tooManyAttempts) { fingerprintWasOffered = true }
    if error.name.equals(ErrorName.lockedOut) { fingerprintWasOffered = true }

    guard mayShowRefusal else { return .failed(nil) }
    if error.text.isEmpty { return .failed(nil) }
    return .failed(error.text)
  }

  private func handleProgress(_ signal: ModuleBusMessage) -> FingerScanEvent? {
    guard let event = signal.readText() else { return nil }
    let details = signal.readDetails()

    if event.names(.accepted) { return handleAccepted(details) }
    if event.names(.waiting) { return handleInstruction(details, isMiss: false) }
    if event.names(.retry) { return handleInstruction(details, isMiss: false) }
    if event.names(.miss) { return handleInstruction(details, isMiss: true) }
    // Every other event is skipped. That includes `refused`, because the error after it has the text to show.
    return nil
  }

  private func handleAccepted(_ details: BusDetails) -> FingerScanEvent? {
    state.skipsPasswordReport = details.isSet(.skipNote)
    guard details.isSet(.enabled) else { return .failed(nil) }
    mayShowRefusal = true

    var promptSeconds = details.number(.timeout) ?? 0
    if let timeoutSeconds {
      promptSeconds = min(promptSeconds, timeoutSeconds)
    }
    // The service gets the usual time to reply after the prompt has timed out.
    deadline = Deadline(seconds: Int64(promptSeconds) + ServiceConnection.timeoutSeconds)
    return nil
  }

  private func handleInstruction(_ details: BusDetails, isMiss: Bool) -> FingerScanEvent? {
    guard let text = details.text(.message) else { return nil }
    fingerprintWasOffered = true
    return .progress(text, isMiss: isMiss)
  }

  private func handleLostService() -> FingerScanEvent {
    state.serviceDidNotRespond = true
    guard mayShowRefusal else { return .failed(nil) }
    return .failed(ModuleMessage.serviceUnavailable.bytes())
  }
}

extension ModuleBusMessage {
  fileprivate var isProgressSignal: Bool {
    isSignal(
      interface: ServiceLocations.interface,
      member: SignalName.progress.rawValue)
  }
}

extension Bytes {
  fileprivate func names(_ event: EventName) -> Bool {
    equals(event.rawValue)
  }
}
