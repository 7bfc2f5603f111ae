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
  let call: IdentifiedCall
  let request: AccessRequest
  /// The settings at the time of admission.
  let settings: Settings
  private let startTime: Duration = timeSinceBoot()
  private var misses: Int = 0
  private var scanHasStarted: Bool = false
  private let store: UserStateStore
  private let audit: AuditTrail
  private let notifier: PromptNotifier

  init(
    call: IdentifiedCall,
    request: AccessRequest,
    settings: Settings,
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
  }

  /// The caller can only shorten the setting.
  var timeoutSeconds: Int {
    min(call.touchOptions.timeout ?? .max, settings.timeout)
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
    call.active.isAnswered || call.active.interruption != nil
  }

  func interruptIfScanHasNotStarted() {
    if scanHasStarted { return }
    call.interrupt(Refusal(.busy, ServiceMessage.readerIsSlow))
  }

  /// Throws the reason why there may be no further try, if there is one.
  func requireScanIsAllowed(in state: RequestState) throws(Refusal) {
    if let refusal = state.refusal(for: request) { throw refusal }
    if triesLeft(in: state) <= 0 { throw Refusal(.tooManyAttempts) }
  }

  /// Scans and counts misses until a finger matches.
  ///
  /// While the claim is held, nobody can enroll or delete on this reader. So the prints are read
  /// under the claim before each scan. `UnconfirmedMatch.commit` reads them once more, which also
  /// notices a change on another reader.
  func scanUntilMatch(
    on claim: ReaderClaim,
    in fprintd: FprintdSession
  ) async throws(Refusal) -> UnconfirmedMatch {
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
        try await claim.waitForLift()
      } catch {
        throw Refusal(fprint: error)
      }
    }
  }

  /// Shows and records how the prompt ended. `refusal` is nil after a success.
  func end(with refusal: Refusal?) {
    notifier.close(self, with: refusal)
    let milliseconds = Int((timeSinceBoot() - startTime) / .milliseconds(1))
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

  /// Waits for one touch. It returns a match only if the print store covers fprintd's fingers.
  private func scanOnce(
    on claim: ReaderClaim,
    in fprintd: FprintdSession,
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
        notifier.report(progress, of: self, on: claim.reader, triesLeft: triesLeft)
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
    return .match
  }
}
