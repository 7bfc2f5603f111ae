import FingerKeyCore
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

/// Brings the machine's facts, the policy and the vault together. No ledger is handed out unreviewed, and nothing
/// here waits, so a decision and its record are one step.
@EventLoop
final class UserStateStore {
  private let directory: String
  private let host: any Platform
  private let accounts: Accounts
  private let audit: Audit
  private var opened: Vault?
  /// The ledger that was last read or written. Only this process can open the database, so it stays true.
  private var latest: (owner: Owner, ledger: UserState)?
  /// Misses and revocations that the disk would not take. They hold all the same, and block every scan until saved.
  private var unsaved: [Owner: UserState] = [:]
  /// Misses that came when not even the ledger could be read. The next look adds them.
  private var uncounted: [Owner: Int] = [:]

  init(directory: String, host: any Platform, accounts: Accounts, audit: Audit) {
    self.directory = directory
    self.host = host
    self.accounts = accounts
    self.audit = audit
  }

  var hasUnsavedChanges: Bool { !unsaved.isEmpty }

  /// Reads the facts and reviews the ledger. `tighten` may then take more away, and that is never forgotten.
  @discardableResult
  func look(at request: IdentifiedCall, tighten: (inout RequestState) -> Void = { _ in }) throws(Refusal)
    -> RequestState
  {
    let owner = request.owner
    let account = try accounts.account(of: owner)
    return try withVault { vault throws(VaultError) in
      let stored = if let latest, latest.owner == owner { latest.ledger } else { try vault.ledger(of: owner) }
      let before = unsaved[owner] ?? stored
      var snapshot = try gather(request, account, before, vault.hostKey)
      snapshot.ledger.review(snapshot.facts)
      for _ in 0..<(uncounted.removeValue(forKey: owner) ?? 0) {
        snapshot.ledger.misses.add(under: snapshot.settings.rules, at: snapshot.facts.now)
      }
      tighten(&snapshot)
      if snapshot.ledger != stored {
        for (id, record) in snapshot.ledger.records where before.records[id]?.binding != nil {
          if let reason = record.revocation { audit.record(.invalidated, request, id, reason: reason.rawValue) }
        }
        unsaved[owner] = snapshot.ledger
        try vault.save(snapshot.ledger, over: stored, of: owner, durable: true)
      }
      (unsaved[owner], latest) = (nil, (owner, snapshot.ledger))
      snapshot.onlyFolderTimesChanged = try onlyFolderTimesChanged(in: snapshot, of: owner, vault)
      return snapshot
    }
  }

  func addMiss(for request: IdentifiedCall) throws(Refusal) -> RequestState {
    uncounted[request.owner, default: 0] += 1
    return try look(at: request)
  }

  /// Looks, then stores what `body` changes. If either fails, nothing of `body` happened. It writes even if nothing
  /// changed. Unless it is `durable`, a power cut may take the change back.
  @discardableResult
  func change<Value>(
    for request: IdentifiedCall, durable: Bool = true, _ body: (inout RequestState) throws(Refusal) -> Value
  ) throws(Refusal) -> Value {
    var snapshot = try look(at: request)
    let before = snapshot.ledger
    let value = try body(&snapshot)
    try withVault { vault throws(VaultError) in
      try vault.save(snapshot.ledger, over: before, of: request.owner, with: snapshot.attachment, durable: durable)
    }
    latest = (request.owner, snapshot.ledger)
    return value
  }

  /// The vault is opened at first use and again after a failure, so mending the disk is enough.
  func withVault<Value>(_ body: (Vault) throws(VaultError) -> Value) throws(Refusal) -> Value {
    do throws(VaultError) {
      if let opened { return try body(opened) }
      guard let machineID = host.machineID() else { throw VaultError(StateMessage.machineIDUnreadable) }
      let vault = try Vault(directory: directory, machineID: machineID)
      opened = vault
      return try body(vault)
    } catch {
      (opened, latest) = (nil, nil)
      throw Refusal(.serviceUnavailable, details: [error.cause, StateMessage.runDoctor])
    }
  }

  func close() {
    let rules = (try? host.settings().rules) ?? PolicySettings()
    for owner in Set(unsaved.keys).union(uncounted.keys) {
      try? withVault { vault throws(VaultError) in
        let stored = try vault.ledger(of: owner)
        var ledger = unsaved[owner] ?? stored
        for _ in 0..<(uncounted[owner] ?? 0) { ledger.misses.add(under: rules, at: host.now()) }
        try vault.save(ledger, over: stored, of: owner, durable: true)
      }
    }
    (opened, latest) = (nil, nil)
  }

  private func gather(_ request: IdentifiedCall, _ account: Account, _ ledger: UserState, _ key: HostKey)
    throws(VaultError)
    -> RequestState
  {
    var (settings, settingsError): (Settings, SettingsError?) = (Settings(), nil)
    do { settings = try host.settings() } catch { settingsError = error }
    // Broken settings may have named another print store, so the default one proves nothing.
    var enrollment: Enrollment?
    var printStoreFault: Enrollment.Fault?
    if settingsError == nil {
      do { enrollment = try Enrollment(of: account, in: settings.printStore) } catch { printStoreFault = error }
    }

    var facts = PolicyInput(now: host.now(), machine: key.machine)
    facts.rules = settingsError == nil ? settings.rules : nil
    if let enrollment {
      facts.enrollment = try key.digest("enrollment", of: enrollment.parts, for: request.owner)
      facts.enrollmentAfterRestore = try key.digest("enrollment", of: enrollment.partsAfterRestore, for: request.owner)
    }
    if let hash = account.passwordHash { facts.password = try key.digest("password", of: [hash], for: request.owner) }
    facts.passwordIsLocal = account.hasLocalPassword
    facts.resetIsForced = account.resetIsForced
    facts.passwordIsEmpty = account.hasEmptyPassword
    facts.accountIsLocked = account.isLocked(
      on: facts.now.date, allowsNetworkAccounts: settings.rules.allowsNetworkAccounts)
    facts.accountIsRoot = account.uid == 0
    facts.origin = host.origin(of: request.caller, for: account.uid, claims: request.claims, settings: settings)
    facts.origin.screenLock = request.screenLock
    facts.isFirstLogin =
      facts.origin.isLoginProgram && ledger.records[.signIn] != nil && loginNeedsPassword(request, settings)
    return RequestState(
      ledger: ledger, facts: facts, account: account, settings: settings, settingsError: settingsError,
      enrollment: enrollment, printStoreFault: printStoreFault)
  }

  /// Sign-in remembers each print that it trusted. Without sign-in, times in whole seconds are the only sign.
  private func onlyFolderTimesChanged(in snapshot: RequestState, of owner: Owner, _ vault: Vault) throws(VaultError)
    -> Bool
  {
    guard let enrollment = snapshot.enrollment else { return false }
    guard let signIn = snapshot.ledger.records[.signIn] else { return enrollment.hasOnlyWholeSeconds }
    guard signIn.revocation == .enrollmentChanged else { return false }
    return try Set(vault.trustedPrints(of: owner)) == Set(enrollment.digests(for: owner, under: vault.hostKey))
  }

  private func loginNeedsPassword(_ request: IdentifiedCall, _ settings: Settings) -> Bool {
    if host.hasLocalSession(request.owner.uid) { return false }
    return switch settings.firstLogin {
    case .finger: false
    case .password: true
    case .auto: request.homeNeedsPassword
    }
  }
}
