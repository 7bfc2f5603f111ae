import CFingerKeyPAMModule

/// A connection to the service that never blocks, and that lets through only what the service itself has sent.
///
/// It registers no callback with sd-bus, and nothing of it outlives the PAM call.
final class ServiceConnection {
  /// How long a silent bus or service is waited for, in seconds.
  static let patience: Int64 = 2

  /// Someone else's calls keep the service from answering in good time.
  static var isFlooded: Bool { access(ServiceLocations.floodSign, F_OK) == 0 }

  /// For a first answer that a password has to wait for.
  static var passwordsPatience: Deadline {
    isFlooded ? Deadline(seconds: 0, milliseconds: 20) : Deadline(seconds: patience)
  }

  enum Arrival {
    /// A reply or a signal from the owner of the service's name.
    case message(ModuleBusMessage)
    case nothingYet
    /// The connection is gone, or the bus has answered the latest call in the service's stead.
    case failure
  }

  private static let driver: String = "org.freedesktop.DBus"
  private static let driverPath: String = "/org/freedesktop/DBus"

  private var bus: OpaquePointer?
  /// Every connection that has owned the name since we came. Only root may own it, and the bus never reuses a unique
  /// name; a service that has given the name up in order to exit may still answer.
  private var owners: [Bytes] = []
  private var ownerQuestion: UInt64 = 0
  private var latestCall: UInt64 = 0
  /// sd-bus may hold more messages, which polling its socket would not show.
  private var mayHoldMore: Bool = true

  /// The address is fixed: whoever could name another bus could answer in the service's place.
  init?() {
    let rule = "type='signal',sender='\(Self.driver)',member='NameOwnerChanged',arg0='\(ServiceLocations.bus)'"
    // The bus keeps these in order with what follows, so the owner is known before its first message.
    guard sd_bus_new(&bus) >= 0, sd_bus_set_address(bus, ServiceLocations.busAddress) >= 0,
      sd_bus_set_bus_client(bus, 1) >= 0, sd_bus_negotiate_fds(bus, 0) >= 0, sd_bus_start(bus) >= 0,
      askDriver("AddMatch", rule) != nil, let question = askDriver("GetNameOwner", ServiceLocations.bus)
    else { return nil }
    ownerQuestion = question
  }

  deinit { disconnect() }

  /// Drops what is still unsent, as flushing could block. The service cancels the calls of a caller that has gone.
  func disconnect() { bus = sd_bus_close_unref(bus) }

  /// Queues a call. Its reply comes through `receive`.
  func call(_ method: String, fill: (ModuleBusMessage) -> Bool) -> Bool {
    guard let message = newCall(to: ServiceLocations.bus, at: ServiceLocations.path, ServiceLocations.interface, method)
    else {
      return false
    }
    return fill(message) && sd_bus_send(bus, message.raw, &latestCall) >= 0
  }

  /// Has the bus start fprintd. Nothing waits for the answer.
  func startFprintd() {
    guard let message = newCall(to: Self.driver, at: Self.driverPath, Self.driver, "StartServiceByName"),
      message.append(Bytes("net.reactivated.Fprint".utf8)), message.append(0, as: "u")
    else { return }
    sd_bus_send(bus, message.raw, nil)
  }

  /// Makes a call and waits for its return. Nil for a refusal, a failure or silence.
  func ask(_ method: String, until deadline: Deadline = Deadline(seconds: patience), fill: (ModuleBusMessage) -> Bool)
    -> ModuleBusMessage?
  {
    guard call(method, fill: fill) else { return nil }
    while !deadline.hasPassed {
      switch receive() {
      case .message(let reply) where isReply(reply): return reply.isMethodReturn ? reply : nil
      case .message, .nothingYet: wait(until: deadline)
      case .failure: return nil
      }
    }
    return nil
  }

  func isReply(_ message: ModuleBusMessage) -> Bool { message.answers(latestCall) }

  /// Takes one step only, so that a flood of messages cannot keep the caller from its terminal or its deadline.
  func receive() -> Arrival {
    var raw: OpaquePointer?
    let status = sd_bus_process(bus, &raw)
    mayHoldMore = status > 0
    guard let raw else { return status < 0 ? .failure : .nothingYet }
    let message = ModuleBusMessage(taking: raw)
    if owners.contains(message.sender) { return .message(message) }
    guard message.sender.is(Self.driver) else { return .nothingYet }
    if isReply(message) { return .failure }
    if let owner = owner(announcedIn: message), !owner.isEmpty { owners.append(owner) }
    return .nothingYet
  }

  /// Sleeps until `receive` may have something, one of `others` is ready, or the deadline.
  func wait(until deadline: Deadline, orFor others: [pollfd] = []) {
    guard !mayHoldMore else { return }
    deadline.wait(for: others + [pollfd(sd_bus_get_fd(bus), for: max(sd_bus_get_events(bus), 0))])
  }

  private func owner(announcedIn message: ModuleBusMessage) -> Bytes? {
    if message.answers(ownerQuestion) { return message.isMethodReturn ? message.readText() : nil }
    guard message.isSignal(Self.driver, "NameOwnerChanged"), message.readText()?.is(ServiceLocations.bus) == true,
      message.readText() != nil
    else { return nil }
    return message.readText()
  }

  private func askDriver(_ method: String, _ argument: String) -> UInt64? {
    var cookie: UInt64 = 0
    guard let message = newCall(to: Self.driver, at: Self.driverPath, Self.driver, method),
      message.append(Bytes(argument.utf8)), sd_bus_send(bus, message.raw, &cookie) >= 0
    else { return nil }
    return cookie
  }

  private func newCall(to name: String, at path: String, _ interface: String, _ method: String) -> ModuleBusMessage? {
    var raw: OpaquePointer?
    guard sd_bus_message_new_method_call(bus, &raw, name, path, interface, method) >= 0, let raw else { return nil }
    return ModuleBusMessage(taking: raw)
  }
}
