import CFingerKeyPAMModule

/// What one step of `ServiceConnection.receive()` produced.
enum ServiceInput {
  /// A reply or a signal from an owner of the service's name.
  case message(ModuleBusMessage)
  case nothingYet
  /// The connection is lost, or the bus has answered the latest call instead of the service.
  case failure
}

/// A connection to the service that never blocks, and that passes on only what the service itself has sent.
///
/// It registers no callback with sd-bus, and nothing of it remains after `pam_end`.
final class ServiceConnection {
  /// How long the module waits for a bus or a service that does not respond.
  static let timeoutSeconds: Int64 = 2
  /// The bus itself waits this long for a service to start.
  private static let slowStartSeconds: Int64 = 25
  private static let floodTimeoutMilliseconds: Int64 = 20

  private static let fprintdName: String = "net.reactivated.Fprint"
  private static let ownerChangedSignal: String = "NameOwnerChanged"

  /// Whether someone else's calls keep the service from answering in time.
  static var isFlooded: Bool {
    access(ServiceLocations.floodMarkerPath, F_OK) == 0
  }

  static var usualDeadline: Deadline {
    Deadline(seconds: timeoutSeconds)
  }

  /// The deadline for a first answer that nothing else waits for.
  static var deadlineForSlowStart: Deadline {
    Deadline(seconds: slowStartSeconds)
  }

  /// The deadline for a first answer, when a sign-in with the password has to wait for that answer.
  static var deadlineThatDelaysPassword: Deadline {
    if isFlooded { return Deadline(milliseconds: floodTimeoutMilliseconds) }
    return usualDeadline
  }

  private var bus: OpaquePointer?
  /// The unique name of every connection that has owned the service's name since this connection was opened.
  ///
  /// Only root may own that name, and the bus never reuses a unique name. Earlier owners stay in the list, because a
  /// service that has released the name in order to exit may still answer.
  private var owners: [Bytes] = []
  private var ownerQueryCookie: UInt64 = 0
  private var latestCallCookie: UInt64 = 0
  /// sd-bus may have queued more messages, which polling its socket would not show.
  private var mayHaveQueuedMessages: Bool = true

  init?() {
    // The address is fixed, because anyone who could name another bus could answer instead of the service.
    guard sd_bus_new(&bus) >= 0 else { return nil }
    guard sd_bus_set_address(bus, ServiceLocations.busAddress) >= 0 else { return nil }
    guard sd_bus_set_bus_client(bus, 1) >= 0 else { return nil }
    guard sd_bus_negotiate_fds(bus, 0) >= 0 else { return nil }
    guard sd_bus_start(bus) >= 0 else { return nil }
    guard watchOwner() else { return nil }
  }

  deinit {
    disconnect()
  }

  /// Drops what is still unsent, because flushing could block. The service cancels the calls of a caller that left.
  func disconnect() {
    bus = sd_bus_close_unref(bus)
  }

  // MARK: Sending

  /// Queues a call to the service. Its reply comes through `receive`.
  func send(_ method: MethodName, arguments: [ModuleBusArgument]) -> Bool {
    let cookie = queueCall(method.rawValue, to: .service, arguments: arguments)
    guard let cookie else { return false }
    latestCallCookie = cookie
    return true
  }

  /// Calls the service, and waits for the reply.
  ///
  /// - Returns: The successful reply, or nil after a refusal, a failure or the deadline.
  func call(
    _ method: MethodName,
    arguments: [ModuleBusArgument],
    until deadline: Deadline = usualDeadline
  ) -> ModuleBusMessage? {
    guard send(method, arguments: arguments) else { return nil }
    guard let reply = waitForReply(until: deadline) else { return nil }
    guard reply.isMethodReturn else { return nil }
    return reply
  }

  /// Queues a call that the service answers as soon as it runs, and that does nothing else.
  func ping() -> Bool {
    guard let cookie = queueCall("Ping", to: .servicePeer, arguments: []) else { return false }
    latestCallCookie = cookie
    return true
  }

  /// Works until the bus has taken every queued call, or until the deadline. It reads nothing from the service.
  func flush(until deadline: Deadline) {
    while !deadline.hasPassed, sd_bus_is_ready(bus) == 0 {
      wait(until: deadline)
      if case .failure = receive() { return }
    }
  }

  /// Asks the bus to start fprintd. Nothing waits for the answer.
  func startFprintd() {
    let name = Bytes(Self.fprintdName.utf8)
    let noFlags: UInt32 = 0
    _ = queueCall(
      "StartServiceByName",
      to: .messageBus,
      arguments: [.text(name), .number(noFlags)])
  }

  /// Queues a call, and returns its cookie. That is the serial number which the reply refers to.
  private func queueCall(
    _ method: String,
    to target: ModuleBusTarget,
    arguments: [ModuleBusArgument]
  ) -> UInt64? {
    var raw: OpaquePointer?
    let status = sd_bus_message_new_method_call(
      bus,
      &raw,
      target.name,
      target.path,
      target.interface,
      method)
    guard status >= 0, let raw else { return nil }

    let message = ModuleBusMessage(taking: raw)
    for argument in arguments {
      guard message.append(argument) else { return nil }
    }
    var cookie: UInt64 = 0
    guard sd_bus_send(bus, message.raw, &cookie) >= 0 else { return nil }
    return cookie
  }

  // MARK: Receiving

  /// Whether `message` answers the latest call to the service.
  func isReply(_ message: ModuleBusMessage) -> Bool {
    message.isReply(to: latestCallCookie)
  }

  /// Waits for the service's reply to the latest call, which may be an error.
  ///
  /// - Returns: Nil after a failure, or at the deadline.
  func waitForReply(until deadline: Deadline) -> ModuleBusMessage? {
    while !deadline.hasPassed {
      switch receive() {
      case .message(let message) where isReply(message):
        return message
      case .message, .nothingYet:
        wait(until: deadline)
      case .failure:
        return nil
      }
    }
    return nil
  }

  /// Takes one step only, so that a flood of messages cannot keep the caller from its terminal or its deadline.
  func receive() -> ServiceInput {
    var raw: OpaquePointer?
    let status = sd_bus_process(bus, &raw)
    mayHaveQueuedMessages = status > 0
    guard let raw else {
      if status < 0 { return .failure }
      return .nothingYet
    }

    let message = ModuleBusMessage(taking: raw)
    let sender = message.sender
    // Only a message from the service reaches the caller.
    if owners.contains(sender) { return .message(message) }
    // Anyone can send a message to this connection, so every sender but the bus itself is ignored.
    guard sender.equals(ModuleBusTarget.messageBus.name) else { return .nothingYet }
    // The bus answers a call if the service cannot.
    if isReply(message) { return .failure }

    if let owner = readOwner(from: message), !owner.isEmpty {
      owners.append(owner)
    }
    return .nothingYet
  }

  /// Sleeps until `receive` may have something, until one of `others` is ready, or until the deadline.
  func wait(until deadline: Deadline, orFor others: [pollfd] = []) {
    if mayHaveQueuedMessages { return }
    let descriptor = sd_bus_get_fd(bus)
    // A negative value is an error code, not a set of events.
    let events = max(sd_bus_get_events(bus), 0)
    deadline.wait(orFor: others + [pollfd(descriptor, for: events)])
  }

  // MARK: Finding out who the service is

  /// Asks the bus for the owner of the service's name, and for every later change of owner.
  ///
  /// The bus handles these calls before the ones that follow, so an owner is known before its first message arrives.
  private func watchOwner() -> Bool {
    var rule = Bytes("type='signal'".utf8)
    rule += ",sender='\(ModuleBusTarget.messageBus.name)'".utf8
    rule += ",member='\(Self.ownerChangedSignal)'".utf8
    rule += ",arg0='\(ServiceLocations.bus)'".utf8
    let matchCookie = queueCall("AddMatch", to: .messageBus, arguments: [.text(rule)])
    if matchCookie == nil { return false }

    let name = Bytes(ServiceLocations.bus.utf8)
    let queryCookie = queueCall("GetNameOwner", to: .messageBus, arguments: [.text(name)])
    guard let queryCookie else { return false }
    ownerQueryCookie = queryCookie
    return true
  }

  /// Reads the service's owner from a message that the bus itself has sent. An empty name means that there is none.
  private func readOwner(from message: ModuleBusMessage) -> Bytes? {
    if message.isReply(to: ownerQueryCookie) {
      guard message.isMethodReturn else { return nil }
      return message.readText()
    }

    let isOwnerChange = message.isSignal(
      interface: ModuleBusTarget.messageBus.interface,
      member: Self.ownerChangedSignal)
    guard isOwnerChange else { return nil }

    // The signal's arguments are the name, the old owner and the new owner.
    guard let name = message.readText() else { return nil }
    guard name.equals(ServiceLocations.bus) else { return nil }
    let oldOwner = message.readText()
    if oldOwner == nil { return nil }
    return message.readText()
  }
}
