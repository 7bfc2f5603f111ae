import FingerKeyCore
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyVault

/// Reads all of the policy's input from the machine. It never waits, and it writes nothing.
@EventLoop
struct RequestStateReader {
  let platform: any Platform

  /// The returned state has not been reviewed yet. Only `UserStateStore` may call this.
  func read(
    for call: IdentifiedCall,
    account: Account,
    userState: UserState,
    hostKey: HostKey
  ) throws(VaultError) -> RequestState {
    var settings = Settings()
    var settingsError: SettingsError?
    do {
      settings = try platform.settings()
    } catch {
      settingsError = error
    }

    var enrollment: Enrollment?
    var printStoreFault: Enrollment.Fault?
    // Broken settings may have named another print store, so the default one would prove nothing.
    if settingsError == nil {
      do {
        enrollment = try Enrollment(of: account, in: settings.printStore)
      } catch {
        printStoreFault = error
      }
    }

    var input = PolicyInput(now: platform.now(), machine: hostKey.machine)
    // Without settings, the policy refuses every touch.
    input.settings = settingsError == nil ? settings.policy : nil
    if let enrollment {
      input.enrollment = try hostKey.digest(
        DigestLabel.enrollment,
        of: enrollment.parts,
        for: call.owner)
      input.enrollmentAfterRestore = try hostKey.digest(
        DigestLabel.enrollment,
        of: enrollment.partsAfterRestore,
        for: call.owner)
    }
    if let hash = account.passwordHash {
      input.password = try hostKey.digest(DigestLabel.password, of: [hash], for: call.owner)
    }
    input.passwordIsLocal = account.hasLocalPassword
    input.resetIsForced = account.resetIsForced
    input.passwordIsEmpty = account.hasEmptyPassword
    input.accountIsLocked = account.isLocked(
      on: input.now.date,
      allowsNetworkAccounts: settings.policy.allowsNetworkAccounts)
    input.accountIsRoot = account.uid == 0
    input.origin = origin(of: call, for: account.uid, under: settings)
    input.origin.screenLock = call.screenLock
    input.isFirstLogin = isFirstLogin(
      call,
      origin: input.origin,
      userState: userState,
      settings: settings)

    return RequestState(
      userState: userState,
      policyInput: input,
      account: account,
      settings: settings,
      settingsError: settingsError,
      enrollment: enrollment,
      printStoreFault: printStoreFault)
  }

  /// An agent runs at the machine whoever connects to it, so its client has to be there too.
  /// The passkey device is a system service, so only the program that has it open counts.
  private func origin(of call: IdentifiedCall, for user: UInt32, under settings: Settings) -> Origin {
    if call.caller.isPasskeyDevice {
      guard let holder = call.deviceHolder else { return Origin() }
      return platform.origin(of: holder, for: user, declaration: HostDeclaration(), settings: settings)
    }
    let origin = platform.origin(of: call.caller, for: user, declaration: call.declaration, settings: settings)
    guard let client = call.client, origin.isAtMachine else { return origin }
    return platform.origin(of: client.process, for: user, declaration: HostDeclaration(), settings: settings)
  }

  /// Whether this is a login that needs the password, to unlock a keyring or an encrypted home.
  private func isFirstLogin(
    _ call: IdentifiedCall,
    origin: Origin,
    userState: UserState,
    settings: Settings
  ) -> Bool {
    guard origin.isLoginProgram else { return false }
    guard userState.records[.signIn] != nil else { return false }
    // An earlier login has already unlocked them.
    if platform.hasLocalSession(call.owner.uid) { return false }
    switch settings.firstLogin {
    case .finger: return false
    case .password: return true
    case .auto: return call.homeNeedsPassword
    }
  }
}
