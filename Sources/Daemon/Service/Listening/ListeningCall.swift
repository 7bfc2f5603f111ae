import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeySystem
import Fprint

/// One `SignIn` call that keeps listening: a series of turns on the reader, with waits in between.
///
/// Each turn is an ordinary scan, with its own connection to fprintd, its own claim and all of the
/// policy's checks. Nothing from one turn counts in the next.
@EventLoop
final class ListeningCall {
  /// The parts of the service that all listening calls share.
  struct Environment {
    let bus: Bus
    let platform: any Platform
    let store: UserStateStore
    let readers: ReaderSelector
    let arbiter: ReaderArbiter
    let heat: HeatLedger
    let listeners: ListeningCalls
  }

  /// When to look again, unless `wake` is called first.
  private enum NextLook {
    case now
    case at(Duration)
    case whenWoken
  }

  let prompt: ActivePrompt
  private let environment: Environment
  private let announcer: ListeningAnnouncer
  private let wakeUps: Mailbox<Bool> = Mailbox()
  private var retries: RetrySchedule = RetrySchedule()
  /// On the clock of `ReaderHeat`. The call itself counts as activity.
  private var lastActivity: Duration
  /// The reader of the last turn. Its heat decides when the next turn starts.
  private var lastReader: Reader?
  /// Whether the policy allowed a scan when it was last asked.
  private var isAllowed: Bool = true

  init(prompt: ActivePrompt, environment: Environment) {
    self.prompt = prompt
    self.environment = environment
    announcer = ListeningAnnouncer(bus: environment.bus, prompt: prompt)
    lastActivity = environment.platform.timeAwake()
  }

  private var call: IdentifiedCall { prompt.call }

  /// Returns once a turn has answered the call. Throws a refusal that waiting cannot mend.
  func run() async throws(Refusal) {
    while !call.active.isAnswered {
      try call.active.requireNotInterrupted()
      wakeUps.clear()
      switch try await scanIfPossible() {
      case .now: continue
      case .at(let time): _ = await wakeUps.next(until: time)
      case .whenWoken: _ = await wakeUps.next()
      }
    }
  }

  // MARK: Events

  /// Makes a waiting call check again whether it can scan.
  func wake() {
    // A scan can last for hours, and nothing takes the events meanwhile.
    if wakeUps.count == 0 {
      wakeUps.post(true)
    }
  }

  func noteActivity() {
    lastActivity = environment.platform.timeAwake()
    announcer.endRest()
    retrySoon()
  }

  func noteNewWatcher(_ watcher: String) {
    announcer.forgetWatcher(watcher)
    wake()
  }

  /// The lid decides which readers can be used, so the turn begins again.
  func noteLidMoved() {
    prompt.interruptScan(Refusal(.timedOut))
    noteActivity()
  }

  /// A failing turn starts fprintd and uses the reader too. That must not shorten its own delay.
  func note(_ change: FprintdChange) {
    guard announcer.isInterrupted else { return }
    switch change {
    case .readersChanged:
      retrySoon()
    case .started:
      if prompt.turn == nil { retrySoon() }
    case .readerUsed:
      if prompt.announcedInterruption == .busy { retrySoon() }
    }
  }

  private func retrySoon() {
    retries.restart(at: timeSinceBoot())
    wake()
  }

  // MARK: Between turns

  /// Runs one turn, unless something stands in the way. Only a turn involves fprintd.
  private func scanIfPossible() async throws(Refusal) -> NextLook {
    let state = try environment.store.refresh(for: call)
    prompt.origin = state.policyInput.origin
    if let nextLook = try waitForPolicy(in: state) { return nextLook }
    if let nextLook = waitForOtherPrompts() { return nextLook }
    if let nextLook = waitForRetry(in: state) { return nextLook }
    if let nextLook = waitForCooling(in: state) { return nextLook }

    await runTurn(in: state)
    return .now
  }

  private func waitForPolicy(in state: RequestState) throws(Refusal) -> NextLook? {
    do {
      try prompt.requireScanIsAllowed(in: state)
      setAllowed(true)
      return nil
    } catch {
      guard prompt.canOutlast(error, in: state) else { throw error }
      setAllowed(false)
      announcer.announceInterruption(error)
      guard let seconds = state.pauseSecondsLeft else { return .whenWoken }
      return .at(timeSinceBoot() + .seconds(seconds))
    }
  }

  private func setAllowed(_ newValue: Bool) {
    if newValue == isAllowed { return }
    isAllowed = newValue
    // Another call may have been leaving the reader to this one.
    environment.listeners.wakeAll()
  }

  /// Of one user's listening calls only the first in rank scans, even while that one rests.
  private func waitForOtherPrompts() -> NextLook? {
    let ownListeners = environment.listeners.calls(ofAccount: call.owner.uid)
    let rival = ownListeners.first { $0.isAllowed && $0.prompt.outranks(prompt) }
    guard let other = rival?.prompt ?? environment.arbiter.holder(thatKeepsOut: prompt) else { return nil }
    announcer.announceInterruption(ReaderArbiter.refusal(becauseOf: other, for: call.owner))
    return .whenWoken
  }

  private func waitForRetry(in state: RequestState) -> NextLook? {
    guard timeSinceBoot() < retries.nextTry else { return nil }
    guard retries.isSlow else { return .at(retries.nextTry) }
    let watchers = watchers(in: state)
    announcer.askForActivity(watchers)
    // Further tries would only fill the journal.
    if retries.isAtSlowest, !watchers.isEmpty { return .whenWoken }
    return .at(retries.nextTry)
  }

  private func waitForCooling(in state: RequestState) -> NextLook? {
    // The end of an interruption, such as an opened lid, is a sign that the user is there.
    if announcer.isInterrupted {
      lastActivity = environment.platform.timeAwake()
    }
    guard let lastReader, state.readerCanOverheat else { return nil }

    switch nextStep(on: lastReader, in: state) {
    case .scan:
      return nil
    case .cool(let time):
      if time > ListeningStep.pauseBetweenTurns {
        announcer.announceInterruption(Refusal(.busy, ServiceMessage.readerIsCooling))
      }
      return .at(timeSinceBoot() + time)
    case .rest:
      announcer.announceRest()
      announcer.askForActivity(watchers(in: state))
      return .whenWoken
    }
  }

  private func nextStep(on reader: Reader, in state: RequestState) -> ListeningStep {
    let activityIsReported = !watchers(in: state).isEmpty
    // The reader cools during a rest, but that alone does not end the rest.
    if announcer.isResting, activityIsReported { return .rest }
    return ListeningStep(
      heat: environment.heat.heat(of: reader),
      now: environment.platform.timeAwake(),
      lastActivity: lastActivity,
      activityIsReported: activityIsReported)
  }

  private func watchers(in state: RequestState) -> [String] {
    environment.listeners.watchers.connections(of: call.owner, under: state.settings)
  }

  // MARK: One turn

  /// The turn has a task of its own, so that it can be interrupted while the call goes on.
  private func runTurn(in state: RequestState) async {
    let task = EventLoop.start { [self] in
      do throws(Refusal) {
        try await takeReaderAndScan(in: state)
      } catch {
        endTurn(with: error)
      }
    }
    prompt.turn = ListeningTurn(task: task)
    await withTaskCancellationHandler {
      await task.value
    } onCancel: {
      task.cancel()
    }
    prompt.turn = nil
  }

  private func takeReaderAndScan(in state: RequestState) async throws(Refusal) {
    if await environment.readers.lidHidesEveryReader(under: state.settings) {
      throw Refusal(.lidClosed)
    }
    // The password may have been changed, or the account locked, since the last turn.
    try await call.reloadAccount()

    try await environment.arbiter.take(for: prompt)
    defer { environment.arbiter.release() }
    defer { environment.heat.endScan() }
    do {
      try await environment.readers.withChoice(for: call, in: state) { fprintd, choice throws(FprintError) in
        switch choice {
        case .failure(let refusal):
          endTurn(with: refusal)
        case .success(let candidates):
          fprintd.checkForFreezeOnlyDuringCalls()
          try await fprintd.withClaim(ofFirstFree: candidates, for: call.owner.name, whenBusy: .fail) { claim in
            await scan(on: claim, in: fprintd, state: state)
          }
        }
      }
    } catch {
      throw Refusal(fprint: error)
    }
  }

  /// The caller learns the outcome while the reader is still claimed, because the release can be slow.
  private func scan(on claim: ReaderClaim, in fprintd: FprintdSession, state: RequestState) async {
    lastReader = claim.reader
    var deadline: Duration?
    if state.readerCanOverheat {
      guard case .scan(let length) = nextStep(on: claim.reader, in: state) else { return }
      deadline = timeSinceBoot() + length
      environment.heat.beginScan(on: claim.reader, plannedLength: length)
    }
    announcer.endRest()

    let start = timeSinceBoot()
    do throws(Refusal) {
      let match = try await prompt.scanUntilMatch(on: claim, in: fprintd, until: deadline)
      let grant = try await match.commit()
      await prompt.answer(with: grant)
    } catch {
      retries.noteScan(lasting: timeSinceBoot() - start)
      endTurn(with: error)
    }
  }

  /// Ends the call too, unless waiting can mend the refusal.
  private func endTurn(with thrown: Refusal) {
    if let interruption = call.active.interruption {
      call.refuse(interruption)
      return
    }
    // An interrupted task knows only that it was cancelled.
    var refusal = thrown
    if thrown.reason == .cancelled, let interruption = prompt.turn?.interruption {
      refusal = interruption
    }
    prompt.turn?.interruption = refusal

    switch refusal.reason {
    case .timedOut:
      return
    case .tooManyAttempts, .notLocal:
      // `waitForPolicy` comes next, and decides.
      retries.addFailure(refusal.reason, at: timeSinceBoot())
    // Sign-in is bound to the user's prints, so `notEnrolled` means that their reader is missing.
    case .noReader, .notEnrolled, .lidClosed, .busy, .readerError:
      tryAgainLater(after: refusal)
    case .serviceUnavailable where refusal.has(RefusalMessage.slowAccountLookup):
      tryAgainLater(after: refusal)
    default:
      call.refuse(refusal)
    }
  }

  private func tryAgainLater(after refusal: Refusal) {
    retries.addFailure(refusal.reason, at: timeSinceBoot())
    // A lock screen shows each interruption, and GNOME's holds back the password while it does.
    let isAsleep = refusal.has(ServiceMessage.machineSlept)
    let mayBeOverAtOnce = refusal.reason == .readerError && retries.isQuick
    if isAsleep || mayBeOverAtOnce {
      announcer.announceBreak()
    } else {
      announcer.announceInterruption(refusal)
    }
  }
}
