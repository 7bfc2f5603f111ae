import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeySystem
import Fprint

/// The way to a touch: one prompt at a time, each admitted by the policy and ended when the policy changes its mind.
@EventLoop
final class AuthenticationCoordinator {
  /// What a handler does once the finger has matched. Only `UnconfirmedMatch.commit` can make its result.
  typealias Release = @EventLoop (UnconfirmedMatch) async throws(Refusal) -> Grant

  /// How long a prompt waits for the previous one to give the reader back. A resting finger delays that by 2 s.
  private static let handOverTime: Duration = .seconds(8)
  /// How long a reader may take to start scanning where the password comes after the scan. It covers a cold start.
  private static let armingTime: Duration = .seconds(2)
  private static let stillClosing: Refusal = Refusal(
    .busy, "The reader is still finishing its last scan; use your password, or lift your finger and try again.")
  private static let takenByLocker: Refusal = Refusal(
    .busy, "The lock screen took the reader; use your password, or try again after unlocking.")

  private let store: UserStateStore
  private let readers: ReaderSelector
  private let audit: Audit
  private let host: any Platform
  private let bus: Bus
  private let display: PromptNotifier
  /// Holds the reader. It may have been answered already, and only be giving the reader back.
  private var current: PromptSession?
  private var currentOrigin: Origin = Origin()
  private var waiting: [Mailbox<Bool>] = []

  init(
    store: UserStateStore, readers: ReaderSelector, audit: Audit, host: any Platform, bus: Bus, display: PromptNotifier
  ) {
    self.store = store
    self.readers = readers
    self.audit = audit
    self.host = host
    self.bus = bus
    self.display = display
  }

  /// Refuses at once if the rules allow no scan. From here on the request's outcome goes to the audit trail.
  func admit(_ request: IdentifiedCall, for ask: AccessRequest) throws(Refusal) -> PromptSession {
    let looked = Result { () throws(Refusal) in try store.look(at: request) }
    let known = try? looked.get()
    let attempt = PromptSession(request, ask, settings: known?.settings ?? Settings(), store, audit, display)
    let isEnabled = known.map { $0.ledger.records[ask.id] != nil } ?? true
    display.accepted(attempt, isEnabled: isEnabled, needsNote: isEnabled || known?.mayAdvise != false)
    // Someone who never enabled sign-in has not made an attempt by running sudo.
    if isEnabled || ask != AccessRequest(.use, .signIn) { request.call.afterAnswer = { attempt.end(with: $0) } }
    attempt.admission = try looked.get()
    // The readers have reasons that rank before an unreadable print store; `ReaderSelector` gives that one if they do not.
    if let refusal = known?.refusal(for: ask), refusal.reason != .enrollmentUnknown { throw refusal }
    return attempt
  }

  /// Scans until a match or a refusal, and answers the call. It returns only when the reader has been given back.
  func run(_ attempt: PromptSession, release: Release) async throws(Refusal) {
    guard let snapshot = attempt.admission.take() else { throw Refusal(.serviceUnavailable) }
    let (request, call) = (attempt.request, attempt.request.call)
    let timer = Watch(at: attempt.deadline) { call.interrupt(Refusal(.timedOut)) }
    defer { timer.cancel() }
    if attempt.ask.purpose == .useByPassword {
      let match = UnconfirmedMatch(
        attempt: attempt, scanned: snapshot.facts.enrollment ?? [], session: nil, store: store)
      return call.answer(try await release(match).values)
    }
    let armingTimer =
      attempt.holdsUpPassword ? Watch(at: timeSinceBoot() + Self.armingTime, attempt.endIfNotArmed) : nil
    defer { armingTimer?.cancel() }
    try await waitForTurn(of: request, from: snapshot.facts.origin)
    current = attempt
    currentOrigin = snapshot.facts.origin
    display.open(attempt)
    let watcher = EventLoop.start { await self.watchSeat(of: request) }
    defer {
      watcher.cancel()
      current = nil
      for waiter in exchange(&waiting, with: []) { waiter.post(true) }
    }
    do { try await scan(attempt, snapshot, release: release) } catch { throw Refusal(fprint: error) }
  }

  private func scan(_ attempt: PromptSession, _ snapshot: RequestState, release: Release) async throws(FprintError) {
    let request = attempt.request
    let call = request.call
    // polkit asks for the password while an enrollment holds the reader, so waiting for that reader would be in vain.
    let isInHurry = attempt.holdsUpPassword
    try await readers.withChoice(for: request, snapshot) { session, choice throws(FprintError) in
      switch choice {
      case .failure(let refusal): call.refuse(refusal)
      case .success(let readers):
        if let obstacle = attempt.obstacle { return call.refuse(obstacle) }
        try await session.withClaim(ofFirstFree: readers, for: request.owner.name, isInHurry: isInHurry) { claim in
          do throws(Refusal) {
            call.answer(try await release(attempt.match(on: claim, in: session)).values)
            // Giving the reader back keeps fprintd and the bus busy, just when the caller wants the processor.
            await EventLoop.sleep(for: .milliseconds(10))
          } catch {
            call.refuse(error)
          }
        }
      }
    }
  }

  /// Ends the prompt under way if it is about this account and the rules no longer allow it.
  func recheck(about uid: UInt32?) {
    guard let attempt = current, attempt.request.owner.uid == uid, !attempt.request.call.isAnswered else { return }
    do { try attempt.check(store.look(at: attempt.request)) } catch { attempt.request.call.interrupt(error) }
  }

  /// Ends the prompt when its user leaves the seat or locks the screen. It runs until it is cancelled.
  private func watchSeat(of request: IdentifiedCall) async {
    guard !Task.isCancelled else { return }
    let changes = Mailbox<Bool>()
    let sessions = host.watchSeats {
      self.recheck(about: request.owner.uid)
      changes.post(true)
    }
    let locks = try? LockedHint.watch(on: bus) { changes.post(true) }
    defer {
      sessions?.cancel()
      locks?.cancel()
    }
    // The first reading covers the time before the watch began.
    repeat {
      changes.clear()
      let before = request.screenLock
      await request.readScreenLock()
      if request.screenLock != before { recheck(about: request.owner.uid) }
    } while await changes.next() != nil
  }

  /// Returns when no other prompt holds the reader. A lock screen ends the same user's prompt; all others give way.
  private func waitForTurn(of request: IdentifiedCall, from origin: Origin) async throws(Refusal) {
    let deadline = timeSinceBoot() + Self.handOverTime
    while let holder = current {
      let holdersCall = holder.request.call
      if holder.request.owner == request.owner, origin.takesReader(from: currentOrigin) {
        holdersCall.interrupt(Self.takenByLocker)
      }
      guard holdersCall.isAnswered || holdersCall.interruption != nil else {
        let name = holder.name(toldTo: request.owner)
        throw Refusal(.busy, "\(name) is using the reader; use your password, or finish there first.")
      }
      let turn = Mailbox<Bool>()
      waiting.append(turn)
      if await turn.next(until: deadline) == nil { throw Task.isCancelled ? Refusal(.cancelled) : Self.stillClosing }
    }
    if Task.isCancelled { throw Refusal(.cancelled) }
  }
}
