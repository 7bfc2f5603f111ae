import CFingerKeyPAMModule

/// One `SignIn` call, from the request to the reply.
final class FingerScan {
  /// How long the module stops calling a service that did not answer.
  private static let retryDelaySeconds: Int64 = 30

  /// The service has said that the user may have a sign-in credential, valid or revoked. Other users
  /// see no message about a scan.
  private(set) var userHasSignIn: Bool = false
  /// The service has said that the host is a login screen, as opposed to a lock screen or a command.
  private(set) var isAtGreeter: Bool = false
  /// The reader was armed at least once.
  private(set) var hasAskedForFinger: Bool = false
  /// The scan has failed because the service stopped, or did not answer.
  private(set) var serviceWasLost: Bool = false

  private let connection: ServiceConnection
  private let state: TransactionState
  private let options: ScanOptions
  private var deadline: Deadline
  /// What the event `refused` has said about the error that follows it.
  private var refusalSentences: ServiceSentences = ServiceSentences()

  /// Sends the `SignIn` call. It fails if the service cannot be asked.
  init?(for pam: PAMHandle, options: ScanOptions) {
    // The first message from the service clears this.
    pam.state.serviceDidNotRespond = true

    guard pam.state.askAgainAt.hasPassed else { return nil }
    guard let connection = ServiceConnection() else { return nil }
    let wasSent = connection.send(
      .signIn,
      arguments: [.text(pam.serviceName), .options(pam.originOptions + options.busOptions)])
    guard wasSent else { return nil }
    if pam.expectsFinger { connection.startFprintd() }

    self.connection = connection
    self.options = options
    deadline = options.firstAnswerDeadline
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

  /// Sleeps until the next event.
  func waitForEvent() -> FingerScanEvent {
    while true {
      if let event = waitForEvent(until: .never) { return event }
    }
  }

  /// Sleeps until the next event. Returns nil if there is none by `limit`.
  func waitForEvent(until limit: Deadline) -> FingerScanEvent? {
    while !limit.hasPassed {
      if let event = receiveEvent() { return event }
      wait(until: limit)
    }
    return nil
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
    guard let reason = Reason(errorName: error.name) else { return handleLostService() }
    serviceWasLost = reason == .serviceUnavailable

    guard userHasSignIn else { return .failed(nil) }
    return .failed(ScanRefusal(reason: reason, text: refusalSentences.translate(error.text)))
  }

  private func handleProgress(_ signal: ModuleBusMessage) -> FingerScanEvent? {
    guard let event = signal.readText() else { return nil }
    let details = signal.readDetails()

    if event.names(.accepted) { return handleAccepted(details) }
    if event.names(.interrupted), let reason = details.reason { return .interrupted(reason) }

    if event.names(.refused) {
      refusalSentences = ServiceSentences(details.dictionaries(.messages))
      return nil
    }

    guard let text = details.translatedText(.message, sentences: .messages) else { return nil }
    if event.names(.waiting) {
      hasAskedForFinger = true
      return .waiting(text)
    }
    if event.names(.retry) { return .retry(text) }
    if event.names(.miss) { return .miss(text) }
    // Every other event is skipped.
    return nil
  }

  private func handleAccepted(_ details: BusDetails) -> FingerScanEvent? {
    state.skipsPasswordReport = details.isSet(.skipNote)
    guard details.isSet(.enabled) else { return .failed(nil) }
    userHasSignIn = true
    isAtGreeter = details.isSet(.atGreeter)

    if options.keepsListening, details.isSet(.keepsListening) {
      deadline = .never
      return nil
    }
    let promptSeconds = details.number(.timeout) ?? 0
    // The service gets the usual time to reply after the prompt has timed out.
    deadline = Deadline(seconds: Int64(promptSeconds) + ServiceConnection.timeoutSeconds)
    return nil
  }

  private func handleLostService() -> FingerScanEvent {
    state.serviceDidNotRespond = true
    serviceWasLost = true
    guard userHasSignIn else { return .failed(nil) }
    let text = ModuleMessage.serviceUnavailable.bytes()
    return .failed(ScanRefusal(reason: .serviceUnavailable, text: text))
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
