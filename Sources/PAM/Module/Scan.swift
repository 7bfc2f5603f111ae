import CFingerKeyPAMModule

/// One `SignIn` call, from the request to its outcome.
final class Scan {
  enum Event {
    /// A sentence for the user. The scan goes on.
    case progress(Bytes, isMiss: Bool)
    case match
    /// The scan is over without a match. There is no sentence for a user who is not known to use the finger.
    case over(Bytes?)
  }

  /// The user has been invited to touch, or is being kept from it by earlier misses.
  private(set) var fingerprintWasOffered: Bool = false

  private let connection: ServiceConnection
  private let memory: TransactionState
  private let timeout: UInt32?
  private var deadline: Deadline
  private var isAccepted: Bool = false

  /// Nil if the service cannot be asked. `timeout` shortens the prompt to that many seconds.
  init?(for host: PAMHandle, timeout: UInt32? = nil, holdsUpPassword: Bool = false) {
    deadline = holdsUpPassword ? ServiceConnection.passwordsPatience : Deadline(seconds: ServiceConnection.patience)
    host.memory.serviceDidNotRespond = true
    let options = host.origin + (timeout.map { [.number("timeout", $0)] } ?? [])
    guard host.memory.askAgainAt.hasPassed, let connection = ServiceConnection(),
      connection.call("SignIn", fill: { $0.append(host.service) && $0.append(options: options) })
    else { return nil }
    if host.expectsFinger { connection.startFprintd() }
    self.connection = connection
    self.timeout = timeout
    memory = host.memory
  }

  /// What has happened, if anything. It never blocks, and is not to be called again after `match` or `over`.
  func next() -> Event? {
    // Checked first, so that a match which waited while the host was stopped or the machine slept opens nothing.
    guard !deadline.hasPassed else {
      if memory.serviceDidNotRespond { memory.askAgainAt = Deadline(seconds: 30) }
      return lost()
    }
    switch connection.receive() {
    case .nothingYet: return nil
    case .failure: return lost()
    case .message(let message):
      memory.serviceDidNotRespond = false
      if connection.isReply(message) { return outcome(of: message) }
      return message.isSignal(ServiceLocations.interface, "Progress") ? progress(in: message) : nil
    }
  }

  /// Sleeps until `next` may have something, one of `others` is ready, or `limit`.
  func wait(until limit: Deadline = .never, orFor others: [pollfd] = []) {
    connection.wait(until: min(deadline, limit), orFor: others)
  }

  /// Frees the reader without waiting for an answer.
  func cancel(passwordChosen: Bool = false) {
    if passwordChosen { _ = connection.call("Cancel") { $0.append(options: [.flag("password-chosen", true)]) } }
    connection.disconnect()
  }

  private func outcome(of reply: ModuleBusMessage) -> Event {
    if reply.isMethodReturn { return .match }
    guard let error = reply.error, error.name.starts(with: ErrorName.prefix.utf8) else { return lost() }
    let reason = Bytes(error.name.dropFirst(ErrorName.prefix.utf8.count))
    if reason.is("TooManyAttempts") || reason.is("LockedOut") { fingerprintWasOffered = true }
    return .over(isAccepted && !error.message.isEmpty ? error.message : nil)
  }

  private func progress(in signal: ModuleBusMessage) -> Event? {
    guard let event = signal.readText() else { return nil }
    let details = signal.readDetails()
    if event.is("accepted") {
      memory.skipsNote = details.isSet("skip-note")
      guard details.isSet("enabled") else { return .over(nil) }
      isAccepted = true
      let seconds = min(details.number("timeout") ?? 0, timeout ?? .max)
      deadline = Deadline(seconds: Int64(seconds) + ServiceConnection.patience)
    } else if event.is("waiting") || event.is("retry") || event.is("miss"), let text = details.text("message") {
      fingerprintWasOffered = true
      return .progress(text, isMiss: event.is("miss"))
    }
    return nil
  }

  private func lost() -> Event {
    memory.serviceDidNotRespond = true
    let sentence = "The fingerkey service does not answer; use your password, and run `fingerkey doctor`."
    return .over(isAccepted ? Bytes(sentence.utf8) : nil)
  }
}
