import FingerKeyDBus
import FingerKeyMessages
import FingerKeySystem

/// One connection to one fprintd process, for one operation.
///
/// It is never kept: fprintd does not exit while a connection that has used a reader is open.
@EventLoop
package final class Session {
  enum Event {
    case device(BusMessage)
    case readersChanged
    case stopped
    case sleepChanged
  }

  nonisolated static let name: String = "net.reactivated.Fprint"
  private static let root: String = "/net/reactivated/Fprint"
  static let deviceInterface: String = "net.reactivated.Fprint.Device"
  /// For a call that asks no person. A reader can take seconds to open or to close.
  private static let callTime: Duration = .seconds(20)

  package private(set) var readers: [Reader] = []
  /// open-fprintd lets any user supply the matches and keeps no print store, so its word proves nothing.
  package private(set) var isOpenFprintd: Bool = false

  let bus: Bus
  let events: Mailbox<Event> = Mailbox()
  private let interactive: Bool
  /// fprintd's unique name. Every call goes to it, and every signal is checked against it.
  private var owner: String = ""
  private var logind: String?
  var hasClaimed: Bool = false
  private var callsUnderWay: Int = 0
  private var watchdog: Task<Void, Never>?
  private(set) var isAsleep: Bool = false
  /// Set for good once fprintd has gone or is frozen, or the machine has slept: no later result counts.
  package private(set) var interruption: FprintError?

  /// Runs `body` on a fresh session. fprintd may exit from idleness between any two calls before a claim, so
  /// in that case it starts over once.
  package static func run<Value>(
    address: String?, interactive: Bool, _ body: @EventLoop (Session) async throws(FprintError) -> Value
  ) async throws(FprintError) -> Value {
    var isRetry = false
    while true {
      guard let bus = try? Bus(address: address) else { throw FprintError(.unavailable) }
      let session = Session(bus: bus, interactive: interactive)
      session.watchdog = EventLoop.start { await session.watchForFreeze() }
      defer {
        session.stopWatchingForFreeze()
        bus.close()
      }
      do {
        try await session.discover()
        return try await body(session)
      } catch {
        if let interruption = session.interruption, interruption.frozen != nil { throw interruption }
        guard error.kind == .stopped, !session.hasClaimed, !exchange(&isRetry, with: true) else { throw error }
      }
    }
  }

  private init(bus: Bus, interactive: Bool) { (self.bus, self.interactive) = (bus, interactive) }

  /// The same reader, as this fprintd process knows it.
  func find(_ wanted: Reader) throws(FprintError) -> Reader {
    let found = readers.first {
      wanted.owner == owner ? $0.path == wanted.path : ($0.name, $0.ordinal) == (wanted.name, wanted.ordinal)
    }
    guard let found else { throw FprintError(.noReader) }
    return found
  }

  package func prints(of user: String?, on reader: Reader) async throws(FprintError) -> ReaderPrints {
    var prints = ReaderPrints(reader: reader)
    let names: [String]
    do {
      let reply = try await call("ListEnrolledFingers", on: reader, [Self.argument(for: user)])
      names = reply[0]?.strings ?? []
    } catch {
      guard error.kind == .notEnrolled else { throw error }
      return prints
    }
    prints.fingers = names.compactMap(Finger.init(rawValue:)).sorted()
    prints.otherNames = names.filter { Finger(rawValue: $0) == nil }.map { String($0.prefix(100)).printable }
    return prints
  }

  /// For a session that only waits for news, and so must not poll.
  func stopWatchingForFreeze() { watchdog.take()?.cancel() }

  @discardableResult
  func call(
    _ method: String, on reader: Reader, _ values: [BusValue] = [], mayPrompt: Bool = true
  ) async throws(FprintError) -> BusMessage {
    let prompts = interactive && mayPrompt
    let timeout: Duration = prompts ? .seconds(300) : Self.callTime
    return try await reply(bus.start(method, on: device(reader.path), values, timeout: timeout, interactive: prompts))
  }

  func startReadingProperties(at path: String) -> PendingCall {
    let properties = device(path).with(interface: BusTarget.properties)
    return bus.start("GetAll", on: properties, [.string(Self.deviceInterface)], timeout: Self.callTime)
  }

  func reply(_ call: PendingCall) async throws(FprintError) -> BusMessage {
    callsUnderWay += 1
    defer { callsUnderWay -= 1 }
    do { return try await call.reply() } catch {
      if let interruption, interruption.frozen != nil { throw interruption }
      throw FprintError(bus: error)
    }
  }

  static func manager(at name: String) -> BusTarget {
    BusTarget(name: name, path: root + "/Manager", interface: Self.name + ".Manager")
  }

  /// Ends the session if fprintd is frozen, or polkitd while a call may be waiting for it.
  private func watchForFreeze() async {
    while true {
      await EventLoop.sleep(for: .milliseconds(500))
      guard !Task.isCancelled else { return }
      // Closing the connection during sleep would wedge the reader.
      guard !isAsleep, let frozen = await frozenService(), !isAsleep else { continue }
      interruption = FprintError(frozen: frozen)
      events.post(.stopped)
      return bus.close()
    }
  }

  /// polkitd comes first, because an fprintd that is starting waits for it.
  private func frozenService() async -> SystemService? {
    let fprintd = EventLoop.start { [bus] in await SystemService.fprintd.isFrozen(on: bus) }
    let waitsForPolkit = callsUnderWay > 0 || owner.isEmpty
    if waitsForPolkit, await SystemService.polkitd.isFrozen(on: bus) { return .polkitd }
    return await fprintd.value ? .fprintd : nil
  }

  private func discover() async throws(FprintError) {
    let manager = Self.manager(at: Self.name)
    do { try subscribe() } catch { throw FprintError(.unavailable) }
    let logindOwner = bus.start("GetNameOwner", on: .driver, [.string(BusTarget.logind.name)])
    let listing = bus.start("GetDevices", on: manager, timeout: .seconds(15))
    logind = try? await logindOwner.reply()[0]?.string
    let devices: BusMessage
    do { devices = try await listing.reply() } catch {
      // NoReply is what the bus says when fprintd exits with our call in hand.
      throw error == .cancelled || error.standardName == "NoReply" ? FprintError(bus: error) : FprintError(.unavailable)
    }
    owner = devices.sender
    let user = bus.start("GetConnectionUnixUser", on: .driver, [.string(owner)])
    let introspectable = BusTarget(name: owner, path: manager.path, interface: "org.freedesktop.DBus.Introspectable")
    let description = bus.start("Introspect", on: introspectable)
    let properties = (devices[0]?.strings ?? []).map { ($0, startReadingProperties(at: $0)) }
    guard try await reply(user)[0]?.integer == 0 else { throw FprintError(.untrusted) }
    isOpenFprintd = try await reply(description)[0]?.string?.containsIgnoringCase("RegisterDevice") ?? true
    for (path, call) in properties {
      do { addReader(at: path, try await reply(call)[0]?.dictionary ?? [:]) } catch {
        guard error.kind == .noReader else { throw error }
      }
    }
  }

  private func addReader(at path: String, _ properties: BusDictionary) {
    let name = String((properties["name"]?.string ?? "Fingerprint reader").prefix(100)).printable
    readers.append(
      Reader(
        name: name, isSwipe: properties["scan-type"]?.string == "swipe", path: path, owner: owner,
        ordinal: readers.count { $0.name == name }))
  }

  private func subscribe() throws(BusError) {
    // fprintd and logind only broadcast, so an addressed signal is a forgery whoever sent it.
    try bus.subscribe("sender='\(Self.name)',path_namespace='\(Self.root)'") { [unowned self] signal in
      guard signal.sender == owner, signal.destination == nil else { return }
      events.post(signal.path == Self.root ? .readersChanged : .device(signal))
    }
    let login = BusTarget.logind
    try bus.subscribe("sender='\(login.name)',interface='\(login.interface)',member='PrepareForSleep'") {
      [unowned self] signal in
      guard signal.sender == logind, signal.destination == nil, let starts = signal[0]?.bool else { return }
      isAsleep = starts
      interruption = interruption ?? FprintError(.slept)
      events.post(.sleepChanged)
    }
    try bus.watchOwners("arg0='\(login.name)'") { [unowned self] _, new in logind = new }
    try bus.watchOwners("arg0='\(Self.name)'") { [unowned self] _, new in
      if !owner.isEmpty, new != owner { noteStop() }
    }
    try bus.onDisconnect { [unowned self] in noteStop() }
  }

  private func noteStop() {
    isAsleep = false  // The claim went with fprintd, so there is nothing to hold until waking.
    if interruption?.frozen == nil { interruption = FprintError(.stopped) }
    events.post(.stopped)
  }

  private func device(_ path: String) -> BusTarget {
    BusTarget(name: owner, path: path, interface: Self.deviceInterface)
  }

  /// fprintd takes the name as a path component, unchecked, and takes an empty one for the caller.
  static func argument(for user: String?) throws(FprintError) -> BusValue {
    guard let user else { return .string("") }
    guard user.isPathComponent else { throw FprintError(.invalidUser) }
    return .string(user)
  }
}
