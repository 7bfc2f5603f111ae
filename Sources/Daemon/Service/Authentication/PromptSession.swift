import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault
import Fprint

/// One prompt: its tries, up to a match or a refusal.
@EventLoop
final class PromptSession {
  let request: IdentifiedCall
  let ask: AccessRequest
  let settings: Settings
  /// A reason to refuse that ranks below those of the readers.
  var obstacle: Refusal?
  /// How things stood when it was admitted. It is dropped when the scan starts, as it holds the prints.
  var admission: RequestState?
  private let started: Duration = timeSinceBoot()
  private var misses: Int = 0
  private var wasArmed: Bool = false
  private let store: UserStateStore
  private let audit: Audit
  private let display: PromptNotifier

  init(
    _ request: IdentifiedCall, _ ask: AccessRequest, settings: Settings, _ store: UserStateStore, _ audit: Audit,
    _ display: PromptNotifier
  ) {
    (self.request, self.ask, self.settings) = (request, ask, settings)
    (self.store, self.audit, self.display) = (store, audit, display)
  }

  /// In seconds.
  var timeout: Int { min(request.options.number(.timeout) ?? .max, settings.timeout) }
  var deadline: Duration { started + .seconds(timeout) }

  /// Whether the host asks for the password only after the scan.
  var holdsUpPassword: Bool { settings.mode(of: request.claims) == .fingerThenPassword }

  func endIfNotArmed() {
    guard !wasArmed else { return }
    let message = "The reader is slow to get ready; use your password, and run `fingerkey doctor` if it goes on."
    request.call.interrupt(Refusal(.busy, message))
  }

  /// Which programs and apps someone uses is no business of another user's.
  func name(toldTo other: Owner) -> String {
    guard other == request.owner else { return "Another user's prompt" }
    return request.caller.shortName + (ask.id.app.map { " (for \($0))" } ?? "")
  }

  /// While the claim is held, nobody can enroll or delete through fprintd. So the prints are read under it, before
  /// each try, and once more by `UnconfirmedMatch.commit`.
  func match(on claim: Claim, in session: Session) async throws(Refusal) -> UnconfirmedMatch {
    while true {
      // The write shows that a miss could be stored. If not, there is no scan.
      let snapshot = try store.change(for: request, durable: false) { snapshot throws(Refusal) in
        try check(snapshot)
        return snapshot
      }
      guard let scanned = snapshot.facts.enrollment else { throw snapshot.explained(Refusal(.enrollmentUnknown)) }
      let (stored, triesLeft) = (Set(snapshot.enrollment?.prints.map(\.finger) ?? []), triesLeft(snapshot))
      // It starts once the reader is armed, as polkit would make the scan's own check wait for it.
      var agreement: Task<Bool, Never>?
      let result: VerifyResult
      do {
        result = try await claim.verify(nil, until: deadline) {
          wasArmed = true
          display.show($0, of: self, on: claim.reader, triesLeft: triesLeft)
          agreement = agreement ?? compare(stored, with: claim.reader, in: session)
        }
      } catch {
        if await claim.drainPendingNoMatch() { try countMiss() }
        throw Refusal(fprint: error)
      }
      if result == .match {
        guard await (agreement ?? compare(stored, with: claim.reader, in: session)).value else {
          throw session.interruption.map { Refusal(fprint: $0) } ?? Refusal(.enrollmentUnknown)
        }
        return UnconfirmedMatch(attempt: self, scanned: scanned, session: session, store: store)
      }
      try countMiss()
      do { try await claim.waitForLift() } catch { throw Refusal(fprint: error) }
    }
  }

  /// Throws the reason why there may be no further try, if there is one.
  func check(_ snapshot: RequestState) throws(Refusal) {
    if let refusal = snapshot.refusal(for: ask) { throw refusal }
    if triesLeft(snapshot) <= 0 { throw Refusal(.tooManyAttempts) }
  }

  /// Shows and records how the prompt ended: nil for a match.
  func end(with refusal: Refusal?) {
    display.close(self, with: refusal)
    let figures = ["MISSES": misses, "MILLISECONDS": Int((timeSinceBoot() - started) / .milliseconds(1))]
    let success: Audit.Event = ask.purpose == .useByPassword ? .passwordSignIn : .match
    audit.record(refusal == nil ? success : .fallback, request, ask.id, reason: refusal?.reason.rawValue, figures)
    if refusal == nil, ask.purpose == .create { audit.record(.enabled, request, ask.id) }
  }

  /// Every finger that fprintd knows must be one that the digest covers.
  private func compare(_ stored: Set<Finger>, with reader: Reader, in session: Session) -> Task<Bool, Never> {
    EventLoop.start { [request] in
      guard let listed = try? await session.prints(of: request.owner.name, on: reader) else { return false }
      let isCovered = stored.isSuperset(of: listed.fingers) && listed.otherNames.isEmpty
      if !isCovered { request.call.interrupt(Refusal(.enrollmentUnknown)) }
      return isCovered && !listed.isEmpty
    }
  }

  /// The miss is on disk before anyone hears of it.
  private func countMiss() throws(Refusal) {
    misses += 1
    defer { audit.record(.miss, request, ask.id, reason: "no-match") }
    let snapshot = try store.addMiss(for: request)
    try check(snapshot)
    display.miss(of: self, triesLeft: triesLeft(snapshot))
  }

  private func triesLeft(_ snapshot: RequestState) -> Int {
    let own = request.options.number(.attempts).map { $0 - misses } ?? .max
    return min(own, snapshot.ledger.misses.triesLeft(under: snapshot.settings.rules, at: snapshot.facts.now))
  }
}
