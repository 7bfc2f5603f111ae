import FingerKeyCore
import FingerKeyMessages

// The rules for a credential whose secret may be the only copy. No event erases it, and the account password opens it.

extension UserState {
  /// Why a touch does not open this lasting credential for now, whoever asks.
  package func suspension(of id: CredentialID, given input: PolicyInput) -> Refusal? {
    guard let record = records[id], record.isLasting, record.binding != nil else { return nil }
    if let refusal = refusalOfOtherMachine(record, given: input) { return refusal }
    if let refusal = refusalOfSuspended(record) { return refusal }
    if record.isIdle { return Refusal(.idle, LastingMessage.idle) }
    return nil
  }

  /// Lets the finger open the suspended credentials again, and returns them.
  ///
  /// Call this only after the account password and a touch, with the binding that `acceptMatch` has returned.
  package mutating func resumeSuspended(trusting fingers: Binding, given input: PolicyInput) -> [CredentialID] {
    var resumed: [CredentialID] = []
    for (id, record) in records where record.suspension != nil {
      // The secret was sealed under that binding's machine, and would not open under another.
      guard record.binding?.machine == fingers.machine else { continue }
      records[id]?.state = .bound(Binding(machine: fingers.machine, enrollment: fingers.enrollment, password: nil))
      records[id]?.enrollmentAfterRestore = input.enrollmentAfterRestore
      records[id]?.suspension = nil
      // The time without use is not reviewed during a suspension, and the password has just been given.
      records[id]?.clearIdle(as: id.kind, at: input.now)
      resumed.append(id)
    }
    return resumed
  }

  /// A suspension stays until `resumeSuspended`, even if the change is taken back.
  mutating func suspend(_ id: CredentialID, because reason: Reason) {
    // A lost key may come back, with a restored file or the former TPM. Nothing is known about the fingers meanwhile.
    guard reason == .enrollmentChanged || reason == .passwordChanged else { return }
    guard records[id]?.suspension == nil else { return }
    records[id]?.suspension = reason
  }

  /// Whether nothing about the finger matters to this request.
  func opensLastingWithoutTouch(_ request: AccessRequest) -> Bool {
    if request.needsTouch { return false }
    return records[request.id]?.isLasting ?? false
  }

  func refusalOfLastingUse(
    of record: CredentialRecord,
    for request: AccessRequest,
    given input: PolicyInput
  ) -> Refusal? {
    // The owner must be able to delete what another machine has stored, and start again.
    if request.isDeletion, !request.needsTouch { return nil }
    if let refusal = refusalOfOtherMachine(record, given: input) { return refusal }
    guard request.needsTouch else { return nil }
    return refusalOfSuspended(record)
  }

  func refusalOfReplacement(for request: AccessRequest, given input: PolicyInput) -> Refusal? {
    guard let old = records[request.id], old.isLasting, old.binding != nil else { return nil }
    let kind = request.id.kind
    guard kind.rules.canBeReplaced else { return Refusal(.notAllowed, kind.messages.accountMismatch) }
    guard request.isLasting else { return Refusal(.notAllowed, LastingMessage.wouldBeReplaced) }
    // A finger that may not open the old secret must not overwrite it either.
    return suspension(of: request.id, given: input)
  }

  func refusalOfChangeDuringScan(for request: AccessRequest) -> Refusal {
    // The standard message says that the credential was erased.
    if request.isLasting || request.purpose == .trust {
      return Refusal(.enrollmentChanged, LastingMessage.fingersChangedDuringScan)
    }
    return Refusal(.enrollmentChanged, for: request.id.kind)
  }

  private func refusalOfOtherMachine(_ record: CredentialRecord, given input: PolicyInput) -> Refusal? {
    if record.binding?.machine == input.machine { return nil }
    return Refusal(.keyLost, LastingMessage.madeOnOtherMachine)
  }

  private func refusalOfSuspended(_ record: CredentialRecord) -> Refusal? {
    guard let reason = record.suspension else { return nil }
    let message = reason == .passwordChanged ? LastingMessage.resetWasForced : LastingMessage.fingersChanged
    return Refusal(reason, message)
  }
}
