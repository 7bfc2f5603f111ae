import FingerKeyCore
import FingerKeyDBus
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

// System sign-in, and the switches that a user or root has over it.

@EventLoop
func enable(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let (ask, password) = (AccessRequest(.create, .signIn), try request.bytes("password", limit: Limits.password))
  let first = try service.store.look(at: request)
  if let refusal = first.ledger.refusalOfCaller(for: ask, given: first.facts) { throw first.explained(refusal) }
  let checked = try await service.passwords.accept(password, from: request)
  func requireShownFingers(_ enrollment: Digest?) throws(Refusal) {
    guard let shown = request.options.text(.enrollment), let enrollment, shown != enrollment.hex else { return }
    throw Refusal(.enrollmentChanged, "The fingers changed after they were shown; run `fingerkey enable` again.")
  }
  let attempt = try service.gate.admit(request, for: ask)
  try requireShownFingers(attempt.admission?.facts.enrollment)
  try await service.gate.run(attempt) { match throws(Refusal) in
    try await match.commit { snapshot, binding throws(Refusal) in
      guard binding.password == checked else { throw Refusal(.wrongPassword) }
      try requireShownFingers(binding.enrollment)
      snapshot.ledger.records[.signIn] = CredentialRecord(binding, given: snapshot.facts)
      snapshot.ledger.noticeWasShown = true
      snapshot.attachment = .trustedPrints(try service.store.digests(of: snapshot.enrollment, request.owner))
      return []
    }
  }
}

@EventLoop
func disable(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  var wasOn = false
  try await service.passwords.accept(request.bytes("password", limit: Limits.password), from: request) {
    wasOn = $0.ledger.records.removeValue(forKey: .signIn) != nil
    $0.ledger.setAside[.signIn] = nil
    $0.ledger.noticeWasShown = true
  }
  request.call.answer()
  if wasOn { service.audit.record(.disabled, request, .signIn) }
}

@EventLoop
func lock(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  try service.store.look(at: request) {
    if !$0.ledger.misses.isLockedOut { service.audit.record(.locked, request, nil) }
    $0.ledger.misses.lockOut()
  }
  request.call.answer()
}

@EventLoop
func unlock(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  try await service.passwords.accept(request.bytes("password", limit: Limits.password), from: request)
  request.call.answer()
}

@EventLoop
func revoke(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  guard request.caller.uid == 0 else { throw Refusal(.notAllowed, "Only root can revoke; run it with sudo.") }
  var count = 0
  try service.store.look(at: request) { snapshot in
    count = snapshot.ledger.records.values.count { $0.binding != nil } + snapshot.ledger.setAside.count
    snapshot.ledger.setAside = [:]
    for id in snapshot.ledger.records.keys { snapshot.ledger.revoke(id, because: .revoked) }
  }
  request.call.answer([.count(count)])
}

@EventLoop
func verify(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let attempt = try service.gate.admit(request, for: AccessRequest(.verify, .signIn))
  try await service.gate.run(attempt) { match throws(Refusal) in try await match.commit() }
}

@EventLoop
func signIn(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  await examineHomeAtFirstLogin(service, request)
  let attempt = try service.gate.admit(request, for: AccessRequest(.use, .signIn))
  guard attempt.settings.mode(of: request.claims) != nil else {
    throw Refusal(.notAllowed, "The finger is not offered to this PAM service; use your password.")
  }
  try await service.gate.run(attempt) { match throws(Refusal) in try await match.commit() }
}

/// A home may be on a server, so it is examined only where the answer matters.
@EventLoop
private func examineHomeAtFirstLogin(_ service: Service, _ request: IdentifiedCall) async {
  guard request.caller.uid == 0, !service.host.hasLocalSession(request.owner.uid) else { return }
  guard let snapshot = try? service.store.look(at: request), snapshot.facts.isFirstLogin else { return }
  request.homeNeedsPassword = await service.host.homeNeedsPassword(of: snapshot.account)
}

@EventLoop
func noteSignIn(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let snapshot = try service.store.look(at: request)
  var advice: BusDictionary = ["wants-password": .bool(false)]
  guard snapshot.facts.origin.mayGivePassword else { return request.call.answer([.dictionary(advice)]) }
  advice["wants-password"] = .bool(snapshot.ledger.wantsPassword)
  if request.options.flag(.canShow) == true, !snapshot.ledger.noticeWasShown, let notice = notice(for: snapshot) {
    try service.store.change(for: request, durable: false) { $0.ledger.noticeWasShown = true }
    advice["notice"] = .string(notice)
  }
  request.call.answer([.dictionary(advice)])
  if snapshot.ledger.records[.signIn]?.binding != nil { service.audit.record(.passwordSignIn, request, .signIn) }
}

/// A hash that can be seen speaks for itself, so this only matters where there is none.
@EventLoop
func notePasswordChange(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  try service.store.look(at: request) {
    if !$0.facts.passwordIsLocal { $0.ledger.revoke(.signIn, because: .passwordChanged) }
  }
  request.call.answer()
}

extension RequestState {
  /// Whether NoteSignIn could have any advice for a user without sign-in.
  var mayAdvise: Bool { ledger.wantsPassword || (!ledger.noticeWasShown && enrollment?.prints.isEmpty == false) }
}

/// The offer goes by the print store alone, so that a user without sign-in never waits for fprintd to start.
private func notice(for snapshot: RequestState) -> String? {
  let refusal = snapshot.refusal(for: AccessRequest(.use, .signIn))
  if refusal?.reason.isRevocation == true { return refusal?.message }
  if refusal?.reason == .notEnabled, snapshot.ledger.setAside[.signIn] != nil { return refusal?.message }
  guard refusal?.reason == .notEnabled, snapshot.enrollment?.prints.isEmpty == false,
    snapshot.refusal(for: AccessRequest(.create, .signIn)) == nil
  else { return nil }
  return "You can use your finger here instead; turn that on with `fingerkey enable`."
}
