import FingerKeyCore

/// Everything that the service stores about one user, except secrets, and the ways it can change.
///
/// One request takes these steps:
/// 1. `review` revokes the credentials that the current facts make invalid.
/// 2. `firstRefusal`, in `UserState+Refusals.swift`, decides whether a scan may start.
/// 3. After a match, `acceptMatch` repeats both steps. Only then may a secret be released.
package struct UserState: Equatable, Sendable {
  package var records: [CredentialID: CredentialRecord] = [:]
  package var apps: [AppID: AppRecord] = [:]
  package var misses: Misses = Misses()
  package var wrongPasswords: WrongPasswords = WrongPasswords()
  /// Whether the user has seen the offer of sign-in, or the notice of its latest revocation.
  package var noticeWasShown: Bool = false
  /// Whether the user gets the passkey device.
  package var passkeysAreEnabled: Bool = false
  /// The credentials that were created when this user name had another uid, each with that uid.
  ///
  /// They may belong to another person, so they cannot be used unless the uid is changed back.
  /// Removing an entry erases its credential.
  package var formerUIDCredentials: [CredentialID: UInt32] = [:]
  /// The lasting ones among those. A new credential with the same id does not erase them.
  package var formerUIDLastingIDs: Set<CredentialID> = []

  package init() {}

  /// Whether `acceptPassword` would clear a miss, a lock-out or an idle credential.
  package var passwordWouldUnlock: Bool {
    if misses != Misses() { return true }
    return hasIdleRecord
  }

  package var hasIdleRecord: Bool {
    records.values.contains { $0.isIdle }
  }

  /// Revokes the credentials that the facts make invalid, and marks those that have become idle.
  ///
  /// Call this whenever facts are read, and save the result.
  package mutating func review(_ input: PolicyInput) {
    misses.dropFinishedPause(at: input.now)
    wrongPasswords.dropFinishedPause(at: input.now)

    for (id, record) in records where record.binding != nil {
      if let reason = record.reasonToRevoke(as: id.kind, given: input) {
        revoke(id, because: reason)
      } else {
        update(record, as: id, given: input)
      }
    }
  }

  /// Runs `review`, which changes this state, and then finds the first reason not to scan.
  ///
  /// - Returns: The refusal, or nil if a scan may start.
  package mutating func reviewAndCheck(
    _ request: AccessRequest,
    given input: PolicyInput
  ) -> Refusal? {
    review(input)
    return firstRefusal(for: request, given: input)
  }

  /// Accepts a matching finger, clears the misses and records the use of the credential.
  ///
  /// Everything is decided again, because anything may have changed during the scan.
  ///
  /// - Parameters:
  ///   - scanned: The digest of the prints that the finger was compared with.
  ///   - request: What the touch was for.
  ///   - input: The facts as they are after the scan.
  /// - Returns: The binding for a new credential.
  /// - Throws: A refusal. Nothing may be released then.
  package mutating func acceptMatch(
    of scanned: Digest,
    for request: AccessRequest,
    given input: PolicyInput
  ) throws(Refusal) -> Binding {
    review(input)
    if let refusal = firstRefusal(for: request, given: input) {
      throw refusal
    }

    // The prints changed during the scan, so it is not known which of them matched.
    if input.enrollment != scanned, !opensLastingWithoutTouch(request) {
      throw refusalOfChangeDuringScan(for: request)
    }

    // An approval proves nothing new about who is at the reader.
    if request.purpose != .useByApproval {
      misses = Misses()
    }
    switch request.purpose {
    case .create:
      if formerUIDLastingIDs.contains(request.id) { break }
      formerUIDCredentials[request.id] = nil
    case .use, .useByPassword, .useByApproval, .verify:
      records[request.id]?.recordUse(at: input.now)
    case .trust:
      break
    }

    var boundPassword: Digest?
    if request.id.kind.rules.isBoundToAccountPassword {
      boundPassword = input.password
    }
    return Binding(
      machine: input.machine,
      enrollment: scanned,
      password: boundPassword
    )
  }

  /// Clears the misses, the lock-out and idleness. It never undoes a revocation or a suspension.
  ///
  /// Call this only after the service itself has checked the account password.
  package mutating func acceptPassword(given input: PolicyInput) {
    review(input)
    misses = Misses()
    wrongPasswords = WrongPasswords()
    for (id, record) in records where record.isIdle {
      records[id]?.clearIdle(as: id.kind, at: input.now)
    }
  }

  /// Revokes a credential. One that is already revoked keeps its first reason.
  ///
  /// Only an administrator's `revoked` revokes a lasting one. Any other reason suspends it, or leaves it as it is.
  package mutating func revoke(
    _ id: CredentialID,
    because reason: Reason
  ) {
    guard var record = records[id] else { return }
    guard record.binding != nil else { return }
    if record.isLasting, reason != .revoked {
      suspend(id, because: reason)
      return
    }

    record.state = .revoked(reason)
    record.suspension = nil
    record.isIdle = false
    record.protection = nil
    record.enrollmentAfterRestore = nil
    records[id] = record

    // The user must be shown why sign-in has stopped working.
    if id == .signIn {
      noticeWasShown = false
    }
  }

  /// Updates the times in a record that the facts do not revoke, and revokes it if it has expired.
  private mutating func update(
    _ stored: CredentialRecord,
    as id: CredentialID,
    given input: PolicyInput
  ) {
    // Without the settings the limits are unknown, so nothing expires.
    guard let settings = input.settings else { return }

    var record = stored
    // Format 1 of the database did not store this digest.
    if record.enrollmentAfterRestore == nil {
      record.enrollmentAfterRestore = input.enrollmentAfterRestore
    }
    record.updateClocks(as: id.kind, under: settings, at: input.now)

    // A dictionary that was never written to can be compared with the stored one at no cost.
    if record != stored {
      records[id] = record
    }

    if record.hasExpiredPermanently(as: id.kind, under: settings, at: input.now) {
      revoke(id, because: .expired)
    }
  }
}
