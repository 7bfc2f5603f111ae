import FingerKeyCore
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem
import FingerKeyVault

/// Brings the machine's state, the policy and the vault together.
///
/// The policy reviews every `UserState` before it is handed out. Nothing here waits, so a decision
/// and its record are one step.
///
/// - `refresh` applies and saves what the policy revokes.
/// - `restrict` also takes rights away. That stays in force even if it cannot be saved.
/// - `update` makes any other change. That has no effect unless it is saved.
@EventLoop
final class UserStateStore {
  private struct CachedUserState {
    let owner: Owner
    let userState: UserState
  }

  private let directory: String
  private let platform: any Platform
  private let stateReader: RequestStateReader
  private let accounts: AccountCache
  private let audit: AuditTrail
  private var openVault: Vault?
  /// What was last read or written. Only this process can open the database, so it stays correct.
  private var cache: CachedUserState?
  /// States with misses or revocations that could not be written. They still apply,
  /// and they block every scan until they are saved.
  private var unsavedStates: [Owner: UserState] = [:]
  /// Misses that came when the user's state could not even be read. The next refresh adds them.
  private var uncountedMisses: [Owner: Int] = [:]

  init(directory: String, platform: any Platform, accounts: AccountCache, audit: AuditTrail) {
    self.directory = directory
    self.platform = platform
    self.accounts = accounts
    self.audit = audit
    stateReader = RequestStateReader(platform: platform)
  }

  var hasUnsavedChanges: Bool { !unsavedStates.isEmpty }

  /// Whether the user seems to have sign-in. No decision may depend on this.
  func hasSignInMarker(for name: String) -> Bool {
    name.isPathComponent && File.exists(at: directory + ServiceLocations.signInMarkerPrefix + name)
  }

  /// Reads the machine's state, lets the policy revoke what that requires, and saves the result.
  func refresh(for call: IdentifiedCall) throws(Refusal) -> RequestState {
    try restrict(for: call) { _ in }
  }

  /// Where the caller is, for a call whose state cannot be read. It only chooses how to refuse.
  func originWithoutState(of call: IdentifiedCall) -> Origin {
    let settings = (try? platform.settings()) ?? Settings()
    return platform.origin(of: call.caller, for: call.owner.uid, declaration: call.declaration, settings: settings)
  }

  /// Refreshes, and lets `addRestrictions` take more rights away before the result is saved.
  ///
  /// The restrictions stay in force in memory even if the write fails. So `addRestrictions` must
  /// never give a right.
  @discardableResult
  func restrict(
    for call: IdentifiedCall,
    _ addRestrictions: (inout RequestState) -> Void
  ) throws(Refusal) -> RequestState {
    let owner = call.owner
    let account = try accounts.account(of: owner)
    return try withVault { vault throws(VaultError) in
      let stored = try storedState(of: owner, in: vault)
      let inForce = unsavedStates[owner] ?? stored
      var state = try stateReader.read(
        for: call,
        account: account,
        userState: inForce,
        hostKey: vault.hostKey)

      state.userState.review(state.policyInput)
      let newMisses = uncountedMisses.removeValue(forKey: owner) ?? 0
      for _ in 0..<newMisses {
        state.userState.misses.add(under: state.settings.policy, at: state.policyInput.now)
      }
      addRestrictions(&state)

      if state.userState != stored {
        recordRevocations(from: inForce, to: state.userState, for: call)
        // This comes before the write, so that it stays if the write throws.
        unsavedStates[owner] = state.userState
        try vault.save(state.userState, over: stored, of: owner, durable: true)
      }
      unsavedStates[owner] = nil
      cache = CachedUserState(owner: owner, userState: state.userState)
      state.onlyFolderTimesChanged = try onlyFolderTimesChanged(in: state, of: owner, vault: vault)
      return state
    }
  }

  /// Counts a miss. It is not lost even if this throws.
  func addMiss(for call: IdentifiedCall) throws(Refusal) -> RequestState {
    uncountedMisses[call.owner, default: 0] += 1
    return try refresh(for: call)
  }

  /// Refreshes, and then saves what `body` changes. If anything throws, none of those changes apply.
  ///
  /// It writes even if nothing has changed.
  ///
  /// - Parameter durable: Whether to wait for the disk. If not, a power cut may undo the change.
  @discardableResult
  func update<Value>(
    for call: IdentifiedCall,
    durable: Bool = true,
    _ body: (inout RequestState) throws(Refusal) -> Value
  ) throws(Refusal) -> Value {
    var state = try refresh(for: call)
    let stored = state.userState
    let value = try body(&state)
    try withVault { vault throws(VaultError) in
      try vault.save(
        state.userState,
        over: stored,
        of: call.owner,
        with: state.attachments,
        durable: durable)
    }
    cache = CachedUserState(owner: call.owner, userState: state.userState)
    return value
  }

  /// Runs `body` with the vault, and turns a failure into a refusal.
  ///
  /// The vault is opened at first use and again after a failure. So the service needs no restart
  /// once the disk is fixed.
  func withVault<Value>(_ body: (Vault) throws(VaultError) -> Value) throws(Refusal) -> Value {
    do throws(VaultError) {
      return try body(openVaultIfNeeded())
    } catch {
      closeVault()
      throw Refusal(.serviceUnavailable, details: [error.cause, StateMessage.runDoctor])
    }
  }

  /// The keyed hash of each of the user's prints. It is empty if the prints could not be read.
  func printDigests(in state: RequestState, of owner: Owner) throws(Refusal) -> [TrustedPrint] {
    try withVault { vault throws(VaultError) in
      guard let enrollment = state.enrollment else { return [] }
      return try enrollment.printDigests(for: owner, under: vault.hostKey)
    }
  }

  /// Tries once more to save what is only in memory, and closes the vault.
  func close() {
    let policySettings = (try? platform.settings().policy) ?? PolicySettings()
    let owners = Set(unsavedStates.keys).union(uncountedMisses.keys)
    for owner in owners {
      try? withVault { vault throws(VaultError) in
        let stored = try vault.loadState(of: owner)
        var userState = unsavedStates[owner] ?? stored
        let newMisses = uncountedMisses[owner] ?? 0
        for _ in 0..<newMisses {
          userState.misses.add(under: policySettings, at: platform.now())
        }
        try vault.save(userState, over: stored, of: owner, durable: true)
      }
    }
    closeVault()
  }

  private func openVaultIfNeeded() throws(VaultError) -> Vault {
    if let openVault { return openVault }
    guard let machineID = platform.machineID() else {
      throw VaultError(StateMessage.machineIDUnreadable)
    }
    let vault = try Vault(directory: directory, machineID: machineID)
    openVault = vault
    return vault
  }

  private func closeVault() {
    openVault = nil
    cache = nil
  }

  private func storedState(of owner: Owner, in vault: Vault) throws(VaultError) -> UserState {
    if let cache, cache.owner == owner { return cache.userState }
    return try vault.loadState(of: owner)
  }

  /// Writes an audit event for each credential that was valid in `old` and is revoked or suspended in `new`.
  private func recordRevocations(from old: UserState, to new: UserState, for call: IdentifiedCall) {
    for (id, record) in new.records {
      guard old.records[id]?.binding != nil else { continue }
      if let reason = record.revocation {
        audit.record(.invalidated, for: call, credential: id, reason: reason.rawValue)
      } else if let reason = record.suspension, old.records[id]?.suspension == nil {
        audit.record(.suspended, for: call, credential: id, reason: reason.rawValue)
      }
    }
  }

  /// This only chooses a message. Sign-in remembers each print that it trusted. Without sign-in,
  /// times in whole seconds are the only sign of a restore.
  private func onlyFolderTimesChanged(
    in state: RequestState,
    of owner: Owner,
    vault: Vault
  ) throws(VaultError) -> Bool {
    guard let enrollment = state.enrollment else { return false }
    guard let signIn = state.userState.records[.signIn] else {
      return enrollment.hasOnlyWholeSeconds
    }
    guard signIn.revocation == .enrollmentChanged else { return false }
    let trusted = try vault.trustedPrints(of: owner)
    let present = try enrollment.printDigests(for: owner, under: vault.hostKey)
    return Set(trusted) == Set(present)
  }
}
