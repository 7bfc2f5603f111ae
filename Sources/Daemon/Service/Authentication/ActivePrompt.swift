import FingerKeyCore
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem
import FingerKeyVault
import Fprint

/// One prompt: its tries, up to a match or a refusal.
@EventLoop
final class ActivePrompt {
  static let notOffered: Refusal = Refusal(.notAllowed, ServiceMessage.notOfferedToService)
  /// Releasing the reader keeps fprintd and the bus busy, just when the caller needs the processor.
  /// So it starts this long after the answer.
  private static let delayBeforeRelease: Duration = .milliseconds(10)

  let call: IdentifiedCall
  let request: AccessRequest
  /// The settings at the time of admission.
  let settings: Settings
  let startTime: Duration = timeSinceBoot()
  /// Whether the caller was a login program at the time of admission.
  let isAtGreeter: Bool
  /// Whether the prompt has no time-out, and outlasts interruptions. `ListeningCall` then runs it.
  let keepsListening: Bool
  /// Where the caller was when it last asked for the reader.
  var origin: Origin
  /// The turn that is under way. Only a prompt that keeps listening has turns.
  var turn: ListeningTurn?
  /// Whether `waiting` still describes the prompt, so that a new turn need not send it again.
  var isAnnouncedAsWaiting: Bool = false
  /// The reason in the last `interrupted`, unless a scan or a rest has been announced since.
  var announcedInterruption: Reason?
  private var lastScanStart: Duration?
  private var misses: Int = 0
  private var scanHasStarted: Bool = false
  private let store: UserStateStore
  private let audit: AuditTrail
  private let notifier: PromptNotifier

  init(
    call: IdentifiedCall,
    request: AccessRequest,
    settings: Settings,
    origin: Origin,
    store: UserStateStore,
    audit: AuditTrail,
    notifier: PromptNotifier
  ) {
    self.call = call
    self.request = request
    self.settings = settings
    self.store = store
    self.audit = audit
    self.notifier = notifier
    self.origin = origin
    isAtGreeter = origin.isLoginProgram
    keepsListening = call.touchOptions.keepsListening && origin.mayAskBehindLock
  }

  /// The caller can only shorten the setting.
  var timeoutSeconds: Int {
    // A program that listens beside a locker does not hold up that locker's password.
    let setting = keepsListening ? settings.timeout : settings.timeout(in: mode)
    return min(call.touchOptions.timeout ?? .max, setting)
  }

  var deadline: Duration {
    startTime + .seconds(timeoutSeconds)
  }

  /// How the finger is offered to the caller's PAM service. It is nil if the finger is not offered,
  /// and for a caller that is not a PAM host.
  var mode: PromptMode? {
    settings.mode(of: call.declaration)
  }

  /// Whether the PAM host asks for the password only after the scan.
  var delaysPassword: Bool {
    mode == .fingerThenPassword
  }

  /// Whether the prompt will release the reader without waiting for another touch.
  var isEnding: Bool {
    if call.active.isAnswered { return true }
    if call.active.interruption != nil { return true }
    return turn?.interruption != nil
  }

  /// polkit asks for the password while an enrollment holds the reader. Such a prompt would wait for
  /// that reader and never get it.
  var busyReaderRule: BusyReaderRule {
    if delaysPassword { return .waitOnlyForLift }
    let service = call.declaration.service ?? ""
    return PAMHost.named(service.utf8).actsForSocketPeer ? .waitOnlyForLift : .wait
  }

  /// Ends the scan. That ends the call too, unless it keeps listening.
  func interruptScan(_ refusal: Refusal) {
    guard keepsListening else {
      call.interrupt(refusal)
      return
    }
    // The first reason stays.
    guard turn?.interruption == nil else { return }
    turn?.interruption = refusal
    turn?.task.cancel()
  }

  func requireNotInterrupted() throws(Refusal) {
    try call.active.requireNotInterrupted()
    if let interruption = turn?.interruption { throw interruption }
  }

  func interruptIfScanHasNotStarted() {
    if scanHasStarted { return }
    call.interrupt(Refusal(.busy, ServiceMessage.readerIsSlow))
  }

  /// Throws the reason why there may be no further try, if there is one.
  func requireScanIsAllowed(in state: RequestState) throws(Refusal) {
    if let refusal = state.refusal(for: request) { throw refusal }
    if triesLeft(in: state) <= 0 { throw Refusal(.tooManyAttempts) }
    try requireHostMayAsk(in: state)
  }

  /// The rules about the PAM host, which the policy does not know.
  func requireHostMayAsk(in state: RequestState) throws(Refusal) {
    try requireFingerIsOffered(under: state.settings)
    try requireScreenIsInFront(for: state.policyInput.origin)
  }

  /// The PAM module has checked this too, but the service does not rely on its caller. The settings
  /// can also change while a screen is locked.
  func requireFingerIsOffered(under settings: Settings) throws(Refusal) {
    guard request == AccessRequest(.use, .signIn) else { return }
    if settings.mode(of: call.declaration) == nil { throw Self.notOffered }
  }

  /// A call that keeps listening is still open when the user has gone to another console.
  private func requireScreenIsInFront(for origin: Origin) throws(Refusal) {
    guard keepsListening else { return }
    if origin.screenMayBeHidden { throw Refusal(.notLocal) }
    // After Switch User, GDM's lock screen looks like a login program that checks the same user. But
    // a touch is then meant for the greeter.
    if origin.place == .backgroundSession, !isAtGreeter { throw Refusal(.notLocal) }
  }

  /// Whether the prompt waits for this refusal of the policy to pass.
  func canOutlast(_ refusal: Refusal, in state: RequestState) -> Bool {
    guard keepsListening else { return false }
    guard state.userState.records[request.id] != nil else { return false }
    if refusal.reason == .notLocal { return state.policyInput.origin.mayWaitForSeat }
    guard refusal.reason == .tooManyAttempts else { return false }
    // Without a pause, the caller's own limit was reached.
    return state.pauseSecondsLeft != nil
  }

  /// Scans and counts misses until a finger matches.
  ///
  /// While the claim is held, nobody can enroll or delete on this reader. So the prints are read
  /// under the claim before each scan. `UnconfirmedMatch.commit` reads them once more, which also
  /// notices a change on another reader.
  func scanUntilMatch(
    on claim: ReaderClaim,
    in fprintd: FprintdSession,
    until deadline: Duration?
  ) async throws(Refusal) -> UnconfirmedMatch {
    lastScanStart = timeSinceBoot()
    while true {
      // `update` writes to the disk even though nothing changes here. That proves that a miss could
      // be stored. If it fails, there is no scan.
      let state = try store.update(for: call, durable: false) { state throws(Refusal) in
        try requireScanIsAllowed(in: state)
        return state
      }
      guard let enrollment = state.policyInput.enrollment else {
        throw state.explain(Refusal(.enrollmentUnknown))
      }

      let result = try await scanOnce(
        on: claim,
        in: fprintd,
        until: deadline,
        storedFingers: state.storedFingers,
        triesLeft: triesLeft(in: state))
      if result == .match {
        return UnconfirmedMatch(
          prompt: self,
          scannedEnrollment: enrollment,
          fprintd: fprintd,
          store: store)
      }

      try countMiss()
      do {
        try await claim.waitForLift(until: deadline)
      } catch {
        throw Refusal(fprint: error)
      }
    }
  }

  /// Answers the call, and lets the caller run before the reader is released.
  func answer(with grant: Grant) async {
    call.answer(grant.values)
    await EventLoop.sleep(for: Self.delayBeforeRelease)
  }

  /// Shows and records how the prompt ended. `refusal` is nil after a success.
  func end(with refusal: Refusal?) {
    notifier.close(self, with: refusal)
    let milliseconds = Int(timeForStatistics / .milliseconds(1))
    audit.record(
      auditEvent(for: refusal),
      for: call,
      credential: request.id,
      reason: refusal?.reason.rawValue,
      figures: [.misses: misses, .milliseconds: milliseconds])
    if refusal == nil, request.purpose == .create {
      audit.record(.enabled, for: call, credential: request.id)
    }
  }

  /// The hours for which a screen was locked say nothing about how quick the finger is.
  private var timeForStatistics: Duration {
    guard keepsListening else { return timeSinceBoot() - startTime }
    return min(timeSinceBoot() - (lastScanStart ?? startTime), .seconds(timeoutSeconds))
  }

  private func report(_ progress: VerifyProgress, on reader: Reader, triesLeft: Int) {
    if keepsListening, case .waiting = progress {
      if isAnnouncedAsWaiting { return }
      isAnnouncedAsWaiting = true
      announcedInterruption = nil
    }
    notifier.report(progress, of: self, on: reader, triesLeft: triesLeft)
  }

  /// Waits for one touch. It returns a match only if the print store covers fprintd's fingers.
  private func scanOnce(
    on claim: ReaderClaim,
    in fprintd: FprintdSession,
    until deadline: Duration?,
    storedFingers: Set<Finger>,
    triesLeft: Int
  ) async throws(Refusal) -> VerifyResult {
    // The comparison starts only after the scan has. Listing the prints needs a polkit check, which
    // would delay the start of the scan.
    var runningComparison: Task<Bool, Never>?
    let result: VerifyResult
    do {
      result = try await claim.verify(nil, until: deadline) { progress in
        scanHasStarted = true
        report(progress, on: claim.reader, triesLeft: triesLeft)
        if runningComparison == nil {
          runningComparison = startComparing(storedFingers, with: claim.reader, in: fprintd)
        }
      }
    } catch {
      // Ending the prompt must not hide a wrong finger that fprintd has already reported.
      if await claim.drainPendingNoMatch() {
        try countMiss()
      }
      throw Refusal(fprint: error)
    }
    guard result == .match else { return result }

    let comparison =
      runningComparison ?? startComparing(storedFingers, with: claim.reader, in: fprintd)
    if await comparison.value { return .match }
    if let failure = fprintd.failure {
      throw Refusal(fprint: failure)
    }
    throw Refusal(.enrollmentUnknown)
  }

  /// Checks that every finger that fprintd lists is in the print store, and so in its digest.
  ///
  /// If fprintd lists a print that is not in the store, the prompt ends at once.
  /// The task's result says whether a match may count.
  private func startComparing(
    _ storedFingers: Set<Finger>,
    with reader: Reader,
    in fprintd: FprintdSession
  ) -> Task<Bool, Never> {
    EventLoop.start { [call] in
      guard let listed = try? await fprintd.prints(of: call.owner.name, on: reader) else {
        return false
      }
      let hasUnstoredFinger = !storedFingers.isSuperset(of: listed.fingers)
      let hasForeignPrint = !listed.otherNames.isEmpty
      if hasUnstoredFinger || hasForeignPrint {
        call.interrupt(Refusal(.enrollmentUnknown))
        return false
      }
      return !listed.isEmpty
    }
  }

  /// Stores the miss before anyone is told about it. Throws if there may be no further try.
  private func countMiss() throws(Refusal) {
    misses += 1
    isAnnouncedAsWaiting = false
    defer {
      audit.record(
        .miss,
        for: call,
        credential: request.id,
        reason: AuditEventName.noMatchReason)
    }
    let state = try store.addMiss(for: call)
    try requireScanIsAllowed(in: state)
    notifier.reportMiss(of: self, triesLeft: triesLeft(in: state))
  }

  /// The caller's own limit can only lower the policy's.
  private func triesLeft(in state: RequestState) -> Int {
    guard let attempts = call.touchOptions.attempts else { return state.triesLeft }
    return min(attempts - misses, state.triesLeft)
  }

  private func auditEvent(for refusal: Refusal?) -> AuditEventName {
    if refusal != nil { return .fallback }
    if request.purpose == .useByPassword { return .passwordSignIn }
    if request.purpose == .useByApproval { return .approvedUse }
    return .match
  }
}
