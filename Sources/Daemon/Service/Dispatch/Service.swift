import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem

/// `org.fingerkey.Service1`. It receives calls, limits their number and size, and exits when idle.
///
/// One `sudo` takes this path:
///
/// 1. `receive` validates the options of the PAM module's `SignIn` call.
/// 2. `CallIdentifier` finds out who is calling, and which account the call is about.
/// 3. `MethodRouter` passes the call to `SignInHandlers.signIn`.
/// 4. `AuthenticationCoordinator.admit` asks the policy whether a scan may start.
/// 5. `AuthenticationCoordinator.run` claims a reader, and `ActivePrompt` scans on it.
/// 6. `UnconfirmedMatch.commit` asks the policy again, and stores the result.
/// 7. `ActiveCall.answer` replies. A refusal at any step goes to `ActiveCall.refuse` instead.
///
/// Each decision of the policy is made on a `RequestState`, which only `UserStateStore` hands out.
@EventLoop
package final class Service {
  /// Room for the largest secret and context, and for everything else in a call.
  private static let argumentLimit: Int = Limits.secret + Limits.context + 16 * 1024
  /// The limit while many calls wait to be identified. It is enough for any sign-in.
  private static let crowdedArgumentLimit: Int = 4 * 1024
  /// How long a stopped service waits for the next of its calls to end.
  private static let stopTimeout: Duration = .seconds(2)

  private let bus: Bus
  private let components: ServiceComponents
  private let identifier: CallIdentifier
  private let router: MethodRouter
  private let floodDetector: FloodDetector
  private let refusalAnnouncer: RefusalAnnouncer

  private var calls: CallTable = CallTable()
  /// It exists only while there are callers or watchers. Otherwise every program that leaves the bus
  /// would wake the service.
  private var departureSubscription: Subscription?
  /// Wakes `run`, which then checks whether the service is idle.
  private let activity: Mailbox<Bool> = Mailbox()
  private var isStopped: Bool = false

  /// Takes the service's name on the system bus, or on the bus at `busAddress`.
  package init(
    platform: any Platform,
    stateDirectory: String,
    busAddress: String? = nil
  ) async throws(BusError) {
    bus = try Bus(address: busAddress)
    components = ServiceComponents(
      platform: platform,
      bus: bus,
      busAddress: busAddress,
      stateDirectory: stateDirectory)
    identifier = CallIdentifier(
      bus: bus,
      platform: platform,
      accounts: components.accounts,
      readers: components.readers,
      store: components.store)
    router = MethodRouter(components)
    floodDetector = FloodDetector(bus: bus, platform: platform)
    refusalAnnouncer = RefusalAnnouncer(bus: bus, floodDetector: floodDetector)
    components.permits.onExpiry = { [weak self] in self?.noteActivity() }

    let methods = MethodName.allCases.map(\.busMember)
    let signals = SignalName.allCases.map(\.busMember)
    let constants: KeyValuePairs = [InterfaceVersion.property: InterfaceVersion.current]
    do {
      try bus.export(methods + signals, constants: constants, as: .service(ServiceLocations.bus)) { self.receive($0) }
      try bus.watchTraffic(floodDetector.countMessage)
      try bus.onDisconnect { self.stop() }
      try await bus.requestName(ServiceLocations.bus)
    } catch {
      bus.close()
      throw error
    }
  }

  // MARK: Running and stopping

  /// Serves until `stop` is called, or until nothing has happened for `idleTime`.
  ///
  /// `willStop` is called just before the service gives up its name.
  package func run(idleTime: Duration, willStop: () -> Void = {}) async {
    while !isStopped {
      let deadline = isIdle ? timeSinceBoot() + idleTime : nil
      guard await activity.next(until: deadline) != nil else { break }
    }
    willStop()

    // Every call that the bus routed here before this reply has arrived by then, and is still
    // served. A later call starts the service again.
    _ = try? await bus.call("ReleaseName", on: .messageBus, [.string(ServiceLocations.bus)])
    components.listeners.close()
    while !calls.isEmpty {
      let deadline = isStopped ? timeSinceBoot() + Self.stopTimeout : nil
      guard await activity.next(until: deadline) != nil else { break }
    }
    components.approvals.endAll()
    components.passkeyGrants.endAll()
    await components.tpmQueue.drain()
    components.store.close()
    bus.flush()
    bus.close()
  }

  /// Ends every call, and makes `run` return.
  package func stop() {
    isStopped = true
    calls.interruptAll(with: Refusal(.serviceUnavailable))
    activity.post(true)
  }

  private var isIdle: Bool {
    guard calls.isEmpty else { return false }
    guard components.permits.isEmpty else { return false }
    return !components.store.hasUnsavedChanges
  }

  /// Drops what only calls and permits need, and lets `run` check whether the service is idle.
  private func noteActivity() {
    if calls.isEmpty {
      components.accounts.removeAll()
    }
    // A lock screen would wait for ever for a watcher whose departure was missed.
    let hasRights = !components.permits.isEmpty || !components.passkeyGrants.isEmpty
    if calls.isEmpty, !hasRights, components.listeners.watchers.isEmpty {
      departureSubscription.take()?.cancel()
    }
    activity.post(true)
  }

  // MARK: One call

  private func receive(_ incoming: IncomingCall) {
    let call = ActiveCall(incoming, refusalAnnouncer: refusalAnnouncer)
    do throws(Refusal) {
      guard let method = MethodName(rawValue: incoming.member) else {
        throw Refusal(.invalid)
      }
      // `Cancel` needs no room and no identification. It must never wait behind the calls it ends.
      if method == .cancel {
        let arguments = CancelArguments(try readArguments(of: incoming, for: method))
        calls.interrupt(from: call.sender, with: Refusal(arguments.reason))
        call.answer()
        return
      }
      try calls.requireRoom(forConnection: call.sender)
      let arguments = try readArguments(of: incoming, for: method)
      try watchDepartures()
      start(call, arguments)
    } catch {
      call.refuse(error)
    }
  }

  private func readArguments(
    of incoming: IncomingCall,
    for method: MethodName
  ) throws(Refusal) -> CallArguments {
    let isCrowded = calls.isCrowded
    let limit = isCrowded ? Self.crowdedArgumentLimit : Self.argumentLimit
    guard let message = try? incoming.arguments(limit: limit) else {
      if isCrowded { throw CallTable.tooManyRequests }
      throw Refusal(.tooLarge, RequestMessage.tooLarge)
    }
    return try CallArguments(message.values, of: method)
  }

  private func start(_ call: ActiveCall, _ arguments: CallArguments) {
    let removesRights = arguments.method.rules.removesRights
    calls.add(call)
    let task = EventLoop.start { [self] in
      do throws(Refusal) {
        let identifiedCall = try await identifier.identify(call, arguments)
        let uid = identifiedCall.owner.uid
        if !removesRights {
          try calls.requireRoom(forAccount: uid)
        }
        call.ownerUID = uid
        try await router.handle(identifiedCall)
      } catch {
        call.refuse(error)
      }
      finish(call)
    }
    // Without its task, a call that removes rights cannot be interrupted.
    if !removesRights {
      call.task = task
    }
    noteActivity()
  }

  private func finish(_ call: ActiveCall) {
    // This has an effect only if the handler failed to answer.
    call.refuse(Refusal(.serviceUnavailable))
    call.afterAnswer = { _ in }
    call.earlySession.take()?.close()
    calls.remove(call)
    // The call may have locked the account, or removed a credential that a prompt is waiting for.
    if let uid = call.ownerUID {
      components.coordinator.recheckPrompt(ofAccount: uid)
    }
    noteActivity()
  }

  // MARK: Callers that leave

  /// This runs before the caller is looked up. So a caller that has already left is noticed either
  /// by the subscription or by the failed look-up.
  private func watchDepartures() throws(Refusal) {
    guard departureSubscription == nil else { return }
    let hasNoNewOwner = "arg2=''"
    departureSubscription = try? bus.watchOwners(hasNoNewOwner) { name, _ in
      self.removeConnection(name)
    }
    guard departureSubscription != nil else {
      throw Refusal(.serviceUnavailable)
    }
  }

  private func removeConnection(_ name: String) {
    calls.interrupt(from: name, with: Refusal(.cancelled))
    components.subscribers.remove(name)
    components.notifier.removeViewer(name)
    components.questions.removeViewer(name)
    components.passkeyGrants.endAll(for: name)
    components.listeners.removeConnection(name)
    if components.permits.take(from: name) != nil {
      noteActivity()
    }
  }
}
