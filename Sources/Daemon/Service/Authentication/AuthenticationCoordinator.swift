import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import Fprint

/// A request that has passed `AuthenticationCoordinator.admit`, and so may try to claim a reader.
///
/// Only `AuthenticationCoordinator.admit` can create one. `AuthenticationCoordinator.run` consumes
/// it, so the compiler lets each admission run at most once.
struct Admission: ~Copyable {
  let prompt: ActivePrompt
  /// The state in which the request was admitted. It holds the user's prints, so it is not kept in
  /// the prompt, which lives longer.
  let state: RequestState

  fileprivate init(prompt: ActivePrompt, state: RequestState) {
    self.prompt = prompt
    self.state = state
  }
}

/// Runs one fingerprint prompt at a time, and ends it if the policy no longer allows it.
@EventLoop
final class AuthenticationCoordinator {
  /// What a handler does after a match. Only `UnconfirmedMatch.commit` can create its result.
  typealias MakeGrant = @EventLoop (UnconfirmedMatch) async throws(Refusal) -> Grant

  /// How long a reader may take to start scanning, where the host asks for the password only after
  /// the scan. It covers a cold start.
  private static let scanStartTimeout: Duration = .seconds(2)

  private let store: UserStateStore
  private let readers: ReaderSelector
  private let audit: AuditTrail
  private let notifier: PromptNotifier
  private let seatWatcher: SeatWatcher
  private let arbiter: ReaderArbiter
  private let heat: HeatLedger
  private let listeners: ListeningCalls

  init(
    store: UserStateStore,
    readers: ReaderSelector,
    audit: AuditTrail,
    notifier: PromptNotifier,
    seatWatcher: SeatWatcher,
    arbiter: ReaderArbiter,
    heat: HeatLedger,
    listeners: ListeningCalls
  ) {
    self.store = store
    self.readers = readers
    self.audit = audit
    self.notifier = notifier
    self.seatWatcher = seatWatcher
    self.arbiter = arbiter
    self.heat = heat
    self.listeners = listeners
  }

  /// Asks the policy whether a scan may start, and throws its refusal if not.
  ///
  /// In either case the caller gets the event `accepted`. The outcome goes to the audit trail, unless
  /// this is a sign-in by a user who has not enabled it.
  func admit(_ call: IdentifiedCall, for request: AccessRequest) throws(Refusal) -> Admission {
    let state: RequestState
    do {
      state = try store.refresh(for: call)
    } catch {
      // The user may have this credential, so the failure is shown and recorded.
      _ = openPrompt(
        call,
        for: request,
        settings: Settings(),
        origin: store.originWithoutState(of: call),
        isEnabled: true,
        skipsPasswordReport: false)
      throw error
    }

    let isEnabled = state.userState.records[request.id] != nil
    let prompt = openPrompt(
      call,
      for: request,
      settings: state.settings,
      origin: state.policyInput.origin,
      isEnabled: isEnabled,
      skipsPasswordReport: !isEnabled && !state.needsPasswordReport)

    // If the print store cannot be read, a missing reader or finger is the more useful message. So
    // that one refusal is not thrown here. It still prevents a scan: `ReaderSelector` gives it,
    // `ActivePrompt` checks it before each scan, and `UnconfirmedMatch.commit` checks it last.
    if let refusal = state.refusal(for: request) {
      let isDeferred = refusal.reason == .enrollmentUnknown
      guard isDeferred || prompt.canOutlast(refusal, in: state) else { throw refusal }
    }
    return Admission(prompt: prompt, state: state)
  }

  /// Scans until a match or a refusal, and answers the call. It returns only after the reader has
  /// been released.
  ///
  /// - Parameter keyRefusal: Why the sealing key cannot be had, if that is already known. It prevents
  ///   the scan. If the readers have a refusal of their own, that is reported instead.
  func run(
    _ admission: consuming Admission,
    keyRefusal: Refusal? = nil,
    makeGrant: MakeGrant
  ) async throws(Refusal) {
    let prompt = admission.prompt
    let state = admission.state
    let call = prompt.call

    let timeoutTimer = Watch(at: prompt.deadline) { call.interrupt(Refusal(.timedOut)) }
    defer { timeoutTimer.cancel() }

    // `CredentialOpener` has checked the account password, or `SSHHandlers` the approval of the job.
    if !prompt.request.needsTouch {
      let match = UnconfirmedMatch(
        prompt: prompt,
        scannedEnrollment: state.policyInput.enrollment ?? [],
        fprintd: nil,
        store: store)
      let grant = try await makeGrant(match)
      call.answer(grant.values)
      return
    }

    let scanStartTimer = startScanStartTimer(for: prompt)
    defer { scanStartTimer?.cancel() }

    try await arbiter.take(for: prompt)
    defer { arbiter.release() }
    defer { heat.endScan() }
    notifier.open(prompt)

    let seatTask = startWatchingSeat(for: call)
    defer { seatTask.cancel() }

    do {
      try await scan(prompt, state, keyRefusal: keyRefusal, makeGrant: makeGrant)
    } catch {
      throw Refusal(fprint: error)
    }
  }

  /// Runs a sign-in that keeps listening, until a match or a refusal that waiting cannot mend.
  func listen(for prompt: ActivePrompt) async throws(Refusal) {
    let environment = ListeningCall.Environment(
      bus: readers.bus,
      platform: readers.platform,
      store: store,
      readers: readers,
      arbiter: arbiter,
      heat: heat,
      listeners: listeners)
    let listener = ListeningCall(prompt: prompt, environment: environment)
    try listeners.add(listener)
    defer { listeners.remove(listener) }

    let seatTask = startWatchingSeat(for: prompt.call)
    defer { seatTask.cancel() }
    try await listener.run()
  }

  /// Ends the current scan if it is about this account and the policy no longer allows it. The
  /// account's calls that are waiting to scan ask the policy again too.
  func recheckPrompt(ofAccount uid: UInt32) {
    for listener in listeners.calls(ofAccount: uid) {
      listener.wake()
    }
    guard let prompt = arbiter.currentPrompt else { return }
    guard prompt.call.owner.uid == uid else { return }
    if prompt.call.active.isAnswered { return }
    do {
      let state = try store.refresh(for: prompt.call)
      try prompt.requireScanIsAllowed(in: state)
    } catch {
      prompt.interruptScan(error)
    }
  }

  private func startWatchingSeat(for call: IdentifiedCall) -> Task<Void, Never> {
    EventLoop.start {
      await self.seatWatcher.watch(for: call) { self.recheckPrompt(ofAccount: call.owner.uid) }
    }
  }

  /// Sends the event `accepted`, and arranges for the call's outcome to be shown and recorded.
  private func openPrompt(
    _ call: IdentifiedCall,
    for request: AccessRequest,
    settings: Settings,
    origin: Origin,
    isEnabled: Bool,
    skipsPasswordReport: Bool
  ) -> ActivePrompt {
    let prompt = ActivePrompt(
      call: call,
      request: request,
      settings: settings,
      origin: origin,
      store: store,
      audit: audit,
      notifier: notifier)
    notifier.reportAccepted(prompt, isEnabled: isEnabled, skipsPasswordReport: skipsPasswordReport)

    // Someone who never enabled sign-in has not made an attempt by running sudo.
    let isSignIn = request == AccessRequest(.use, .signIn)
    if isSignIn, !isEnabled { return prompt }
    call.active.afterAnswer = { prompt.end(with: $0) }
    return prompt
  }

  private func startScanStartTimer(for prompt: ActivePrompt) -> Watch? {
    guard prompt.delaysPassword else { return nil }
    return Watch(at: timeSinceBoot() + Self.scanStartTimeout) { prompt.interruptIfScanHasNotStarted() }
  }

  /// Claims a reader and scans on it. The call is answered while the reader is still claimed.
  private func scan(
    _ prompt: ActivePrompt,
    _ state: RequestState,
    keyRefusal: Refusal?,
    makeGrant: MakeGrant
  ) async throws(FprintError) {
    let call = prompt.call
    try await readers.withChoice(for: call, in: state) { fprintd, choice throws(FprintError) in
      let candidates: [Reader]
      do throws(Refusal) {
        candidates = try choice.get()
        if let keyRefusal { throw keyRefusal }
      } catch {
        call.refuse(error)
        return
      }

      try await fprintd.withClaim(
        ofFirstFree: candidates,
        for: call.owner.name,
        whenBusy: prompt.busyReaderRule
      ) { claim in
        if state.readerCanOverheat {
          heat.beginScan(on: claim.reader, plannedLength: prompt.deadline - timeSinceBoot())
        }
        do throws(Refusal) {
          let match = try await prompt.scanUntilMatch(on: claim, in: fprintd, until: prompt.deadline)
          let grant = try await makeGrant(match)
          await prompt.answer(with: grant)
        } catch {
          call.refuse(error)
        }
      }
    }
  }
}
