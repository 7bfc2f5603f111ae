import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

/// What one touch or password has allowed. CTAP asks for the touch before it sends the challenge.
struct PasskeyGrant {
  let owner: Owner
  let request: PasskeyRequest
  /// What the policy is asked when the grant is used.
  let access: AccessRequest
  let deviceHolder: Caller?
  let deviceOpenings: Int?
  let description: WireText?
  let keys: PreparedKeys
}

/// The grants of all connections. A connection has one at a time, and only in memory.
@EventLoop
final class PasskeyGrants {
  /// A grant with the conditions under which it was given.
  final class Entry {
    let grant: PasskeyGrant
    fileprivate let sender: String
    fileprivate var approval: Approval
    fileprivate let sessions: [String]
    fileprivate var isTaken: Bool = false

    fileprivate init(grant: PasskeyGrant, sender: String, approval: Approval, sessions: [String]) {
      self.grant = grant
      self.sender = sender
      self.approval = approval
      self.sessions = sessions
    }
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

  /// Call this only just after committing a match or a correct password. The grant then unloads its key.
  ///
  /// - Returns: Whether there is a grant. Without a stored passkey, only a creation gets one.
  func add(_ grant: PasskeyGrant, for sender: String, in state: RequestState) -> Bool {
    guard let record = state.userState.records[.passkeys] else { return false }
    let entry = Entry(
      grant: grant,
      sender: sender,
      approval: Approval(of: record, given: state.policyInput, at: platform.approvalTime),
      sessions: platform.activeSessions(of: grant.owner.uid))
    entries.append(entry)
    // The timer only takes the keys out of memory. `Approval` decides.
    Watch(at: timeSinceBoot() + Approval.idleLimit) { [weak entry] in
      self.remove { $0 === entry && !$0.isTaken }
    }
    startWatching()
    return true
  }

  /// The grant that the call's connection has for the call's user, unless it has been taken.
  func entry(for call: IdentifiedCall) -> Entry? {
    entries.first { $0.sender == call.sender && $0.grant.owner == call.owner && !$0.isTaken }
  }

  /// The same, and no other call gets it. It can still be ended. The caller has to `end` it afterwards.
  func take(for call: IdentifiedCall) -> Entry? {
    let entry = entry(for: call)
    entry?.isTaken = true
    return entry
  }

  /// Starts the grant's time again, because a slow TPM may have many accounts to sign for.
  func recordProgress(of entry: Entry) {
    entry.approval.recordUse(at: platform.approvalTime)
  }

  func isValid(_ entry: Entry, in state: RequestState) -> Bool {
    guard entries.contains(where: { $0 === entry }) else { return false }
    guard isInSameSessions(entry) else { return false }
    guard let record = state.userState.records[.passkeys] else { return false }
    return entry.approval.isValid(for: record, given: state.policyInput, at: platform.approvalTime)
  }

  var isEmpty: Bool { entries.isEmpty }

  func hasAny(of owner: Owner) -> Bool {
    entries.contains { $0.grant.owner == owner }
  }

  func end(_ entry: Entry) {
    remove { $0 === entry }
  }

  func endAll(for sender: String) {
    remove { $0.sender == sender }
  }

  func endAll(of owner: Owner) {
    remove { $0.grant.owner == owner }
  }

  func endAll() {
    remove { _ in true }
  }

  private func isInSameSessions(_ entry: Entry) -> Bool {
    platform.activeSessions(of: entry.grant.owner.uid) == entry.sessions
  }

  /// A screen may be locked and unlocked, or a console left and entered, before the grant is used.
  private func startWatching() {
    guard watchTask == nil else { return }
    watchTask = EventLoop.start {
      await self.seatWatcher.watch(
        onSessionChange: { self.remove { !self.isInSameSessions($0) } },
        onLockChange: { self.endAll() })
    }
  }

  private func remove(where isEnded: (Entry) -> Bool) {
    for entry in entries.filter(isEnded) {
      entries.removeAll { $0 === entry }
      signer.unload(entry.grant.keys.signingKey)
    }
    if entries.isEmpty {
      watchTask.take()?.cancel()
    }
  }
}
