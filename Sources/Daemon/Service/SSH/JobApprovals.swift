import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyVault

/// The approvals of shell jobs. They are kept only in memory, each with its key ready to sign.
@EventLoop
final class JobApprovals {
  /// A key that a touch or the password has opened for a job.
  struct ApprovedKey {
    let credential: UnsealedCredential
    let signingKey: LoadedSigningKey
  }

  private struct Entry {
    let owner: Owner
    let scope: JobScope
    let key: ApprovedKey
    /// The user's sessions that were in front when the approval was given.
    let sessions: [String]
    var approval: Approval
    var expiryTimer: Watch
  }

  private let platform: any Platform
  private let seatWatcher: SeatWatcher
  private let signer: KeySigner
  private var entries: [Entry] = []
  private var watchTask: Task<Void, Never>?

  init(platform: any Platform, seatWatcher: SeatWatcher, signer: KeySigner) {
    self.platform = platform
    self.seatWatcher = seatWatcher
    self.signer = signer
  }

  /// Call this only just after committing a match or a correct password. The approval then unloads the key.
  func add(_ scope: JobScope, for key: ApprovedKey, of owner: Owner, in state: RequestState) {
    guard let record = state.userState.records[scope.id] else { return }
    remove { $0.owner == owner && $0.scope == scope }
    // A TPM has room for few keys. The other jobs load theirs again for each signature.
    for entry in entries {
      signer.unload(entry.key.signingKey)
    }
    let entry = Entry(
      owner: owner,
      scope: scope,
      key: key,
      sessions: platform.activeSessions(of: owner.uid),
      approval: Approval(of: record, given: state.policyInput, at: now),
      expiryTimer: startExpiryTimer(for: key))
    entries.append(entry)
    startWatching()
  }

  /// The key of an approval that covers this scope now, and that the policy lets the caller use.
  func key(for scope: JobScope, of owner: Owner, in state: RequestState) -> ApprovedKey? {
    guard let entry = entries.first(where: { $0.owner == owner && $0.scope == scope }) else { return nil }
    guard let record = state.userState.records[scope.id] else { return nil }
    guard entry.approval.isValid(for: record, given: state.policyInput, at: now) else { return nil }
    guard isInSameSessions(entry) else { return nil }
    guard state.refusal(for: AccessRequest(.useByApproval, scope.id)) == nil else { return nil }
    return entry.key
  }

  /// Starts the time without a request again.
  func recordUse(of key: ApprovedKey) {
    guard let index = entries.firstIndex(where: { $0.key.signingKey === key.signingKey }) else { return }
    entries[index].approval.recordUse(at: now)
    entries[index].expiryTimer.cancel()
    entries[index].expiryTimer = startExpiryTimer(for: key)
  }

  func holds(_ signingKey: LoadedSigningKey) -> Bool {
    entries.contains { $0.key.signingKey === signingKey }
  }

  func hasAny(of owner: Owner) -> Bool {
    entries.contains { $0.owner == owner }
  }

  func endAll(of owner: Owner) {
    remove { $0.owner == owner }
  }

  func endAll() {
    remove { _ in true }
  }

  private var now: Approval.Time { platform.approvalTime }

  private func isInSameSessions(_ entry: Entry) -> Bool {
    platform.activeSessions(of: entry.owner.uid) == entry.sessions
  }

  /// The timer only takes the key out of memory. `Approval` decides.
  private func startExpiryTimer(for key: ApprovedKey) -> Watch {
    let signingKey = key.signingKey
    return Watch(at: timeSinceBoot() + Approval.idleLimit) {
      self.remove { $0.key.signingKey === signingKey }
    }
  }

  /// A screen may be locked and unlocked, or a console left and entered, between two requests.
  private func startWatching() {
    guard watchTask == nil else { return }
    watchTask = EventLoop.start {
      await self.seatWatcher.watch(
        onSessionChange: { self.remove { !self.isInSameSessions($0) } },
        onLockChange: { self.endAll() })
    }
  }

  private func remove(where isEnded: (Entry) -> Bool) {
    let ended = entries.filter(isEnded)
    for entry in ended {
      entries.removeAll { $0.key.signingKey === entry.key.signingKey }
      entry.expiryTimer.cancel()
      signer.unload(entry.key.signingKey)
    }
    if entries.isEmpty {
      watchTask.take()?.cancel()
    }
  }
}
