import FingerKeyCore
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem

/// `org.fingerkey.Service1`: takes calls, keeps them within bounds, and ends when there is nothing left to do.
@EventLoop
package final class Service {
  /// For one connection, and for one account. A flood about one user then leaves room for the others.
  private static let callsAtOnce: Int = 16
  /// The largest secret and context, and room for the rest.
  private static let argumentLimit: Int = Limits.secret + Limits.context + 16384
  /// Enough for any sign-in.
  private static let smallArguments: Int = 4096
  private static let crowded: Refusal = Refusal(
    .busy, "Too many requests are under way; use your password, or try again in a moment.")

  let bus: Bus
  let host: any Platform
  let accounts: Accounts
  let desktops: DesktopSubscribers
  let display: PromptNotifier
  let audit: Audit
  let store: UserStateStore
  let readers: ReaderSelector
  let gate: AuthenticationCoordinator
  let passwords: PasswordVerifier
  let keys: SealingKeyProvider
  let refreshes: RefreshPermits = RefreshPermits()

  private var calls: [Call] = []
  /// Held only while there are callers, or every program that leaves the bus would wake us.
  private var departures: Subscription?
  private let activity: Mailbox<Bool> = Mailbox()
  private var isStopped: Bool = false

  /// Takes the service's name on the system bus, or on the bus at `busAddress`.
  package init(host: any Platform, stateDirectory: String, busAddress: String? = nil) async throws(BusError) {
    self.host = host
    bus = try Bus(address: busAddress)
    accounts = Accounts(host: host)
    desktops = DesktopSubscribers(bus: bus, host: host)
    display = PromptNotifier(bus: bus, desktops: desktops)
    audit = Audit(host: host, desktops: desktops)
    store = UserStateStore(directory: stateDirectory, host: host, accounts: accounts, audit: audit)
    readers = ReaderSelector(busAddress: busAddress, bus: bus, host: host)
    gate = AuthenticationCoordinator(
      store: store, readers: readers, audit: audit, host: host, bus: bus, display: display)
    passwords = PasswordVerifier(store: store, audit: audit, host: host)
    keys = SealingKeyProvider(store: store)
    do {
      try bus.export(Method.all.map(\.member) + Method.signals, as: .service(ServiceLocations.bus)) { self.receive($0) }
      try bus.watchTraffic(FloodDetector(bus: bus, host: host).noteMessage)
      try bus.onDisconnect { self.stop() }
      try await bus.requestName(ServiceLocations.bus)
    } catch {
      bus.close()
      throw error
    }
  }

  /// Serves until `stop`, or until nothing has happened for `idleTime`. `willStop` comes before the name is given up.
  package func run(idleTime: Duration, willStop: () -> Void = {}) async {
    while !isStopped {
      let isIdle = calls.isEmpty && refreshes.isEmpty && !store.hasUnsavedChanges
      if await activity.next(until: isIdle ? timeSinceBoot() + idleTime : nil) == nil { break }
    }
    willStop()
    // Whatever the bus routed to us before this reply has arrived by then, and is still served. A later call starts
    // the service anew.
    _ = try? await bus.call("ReleaseName", on: .driver, [.string(ServiceLocations.bus)])
    while !calls.isEmpty, await activity.next(until: isStopped ? timeSinceBoot() + .seconds(2) : nil) != nil {}
    store.close()
    bus.flush()
    bus.close()
  }

  /// Ends every call, and makes `run` return.
  package func stop() {
    isStopped = true
    for call in calls { call.interrupt(Refusal(.serviceUnavailable)) }
    activity.post(true)
  }

  /// Tells `run` that it may have become idle.
  func settle() {
    if calls.isEmpty { accounts.forgetAll() }
    if calls.isEmpty, refreshes.isEmpty { departures.take()?.cancel() }
    activity.post(true)
  }

  private func receive(_ incoming: IncomingCall) {
    let call = Call(incoming)
    do throws(Refusal) {
      guard let method = Method.all.first(where: { $0.member.name == incoming.member }) else { throw Refusal(.invalid) }
      // A call counts against no account until the bus has said whose it is, and a flood keeps that answer waiting.
      // Once many wait, each connection can add only one, and a small one.
      let strangers = calls.lazy.filter { $0.subject == nil }
      let isCrowded = strangers.count >= Self.callsAtOnce
      if method.handler != nil {
        try checkRoom { $0.sender == call.sender }
        if isCrowded, strangers.contains(where: { $0.sender == call.sender }) { throw Self.crowded }
      }
      guard let arguments = try? incoming.arguments(limit: isCrowded ? Self.smallArguments : Self.argumentLimit) else {
        if isCrowded { throw Self.crowded }
        throw Refusal(.tooLarge, "The request is too large; a secret can have 64 KiB and a context 16 KiB.")
      }
      let options = try MethodOptions(arguments.values.last?.dictionary ?? [:], allowed: method.options)
      guard let handler = method.handler else {
        interruptCalls(of: call.sender, options.flag(.passwordChosen) == true ? .passwordChosen : .cancelled)
        return call.answer()
      }
      try watchDepartures()
      calls.append(call)
      let task = EventLoop.start { [self] in
        do throws(Refusal) {
          let request = try await IdentifiedCall(call, method, arguments, options, service: self)
          if !method.isUrgent { try checkRoom { $0.subject == request.owner.uid } }
          call.subject = request.owner.uid
          try await handler(self, request)
        } catch {
          call.refuse(error)
        }
        finish(call)
      }
      if !method.isUrgent { call.task = task }
      settle()
    } catch {
      call.refuse(error)
    }
  }

  private func finish(_ call: Call) {
    call.refuse(Refusal(.serviceUnavailable))  // Does nothing, unless the handler failed to answer.
    call.afterAnswer = { _ in }
    calls.removeAll { $0 === call }
    gate.recheck(about: call.subject)
    settle()
  }

  private func checkRoom(among isAlike: (Call) -> Bool) throws(Refusal) {
    guard calls.count(where: isAlike) < Self.callsAtOnce else { throw Self.crowded }
  }

  /// It is asked for before the caller is looked up, so one that has already left is noticed either way.
  private func watchDepartures() throws(Refusal) {
    guard departures == nil else { return }
    departures = try? bus.watchOwners("arg2=''") { name, _ in
      self.interruptCalls(of: name, .cancelled)
      self.desktops.forget(name)
      self.display.forget(name)
      if self.refreshes.forget(name) { self.settle() }
    }
    guard departures != nil else { throw Refusal(.serviceUnavailable) }
  }

  private func interruptCalls(of sender: String, _ reason: Reason) {
    for call in calls where call.sender == sender { call.interrupt(Refusal(reason)) }
  }
}
