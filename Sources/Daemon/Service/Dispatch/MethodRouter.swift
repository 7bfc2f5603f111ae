import FingerKeyCore
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// Passes each call to the handler of its method. Each group of handlers gets only what it uses.
@EventLoop
struct MethodRouter {
  private let status: StatusHandlers
  private let signIn: SignInHandlers
  private let trust: TrustHandlers
  private let passwordReports: PasswordReportHandlers
  private let locks: LockHandlers
  private let tokens: TokenHandlers
  private let keys: KeyHandlers
  private let ssh: SSHHandlers
  private let passkeySettings: PasskeySettingHandlers
  private let passkeyAuthorizer: PasskeyAuthorizer
  private let passkeys: PasskeyHandlers
  private let apps: AppHandlers
  private let activity: ActivityHandlers
  private let desktop: DesktopHandlers
  private let listening: ListeningHandlers

  init(_ parts: ServiceComponents) {
    let opener = CredentialOpener(
      passwords: parts.passwords,
      coordinator: parts.coordinator,
      sealingKeys: parts.sealingKeys,
      secrets: parts.secrets)
    let creator = KeyCreator(
      coordinator: parts.coordinator,
      sealingKeys: parts.sealingKeys,
      secrets: parts.secrets,
      signer: parts.signer)
    status = StatusHandlers(
      store: parts.store,
      readers: parts.readers,
      sealingKeys: parts.sealingKeys)
    signIn = SignInHandlers(
      platform: parts.platform,
      store: parts.store,
      passwords: parts.passwords,
      coordinator: parts.coordinator,
      readers: parts.readers,
      audit: parts.audit,
      approvals: parts.approvals,
      passkeyGrants: parts.passkeyGrants)
    trust = TrustHandlers(
      store: parts.store,
      passwords: parts.passwords,
      coordinator: parts.coordinator,
      audit: parts.audit)
    passwordReports = PasswordReportHandlers(
      store: parts.store,
      audit: parts.audit,
      listeners: parts.listeners)
    locks = LockHandlers(
      store: parts.store,
      passwords: parts.passwords,
      audit: parts.audit,
      approvals: parts.approvals,
      passkeyGrants: parts.passkeyGrants)
    tokens = TokenHandlers(
      store: parts.store,
      coordinator: parts.coordinator,
      opener: opener,
      sealingKeys: parts.sealingKeys,
      secrets: parts.secrets,
      permits: parts.permits,
      audit: parts.audit)
    keys = KeyHandlers(
      platform: parts.platform,
      creator: creator,
      opener: opener,
      secrets: parts.secrets,
      signer: parts.signer)
    ssh = SSHHandlers(
      store: parts.store,
      coordinator: parts.coordinator,
      creator: creator,
      opener: opener,
      secrets: parts.secrets,
      signer: parts.signer,
      approvals: parts.approvals)
    let passkeyAccess = PasskeyAccess(platform: parts.platform, store: parts.store, grants: parts.passkeyGrants)
    let passkeyKeys = PasskeyKeys(sealingKeys: parts.sealingKeys, signer: parts.signer, tpmQueue: parts.tpmQueue)
    passkeySettings = PasskeySettingHandlers(bus: parts.bus, store: parts.store, subscribers: parts.subscribers)
    passkeyAuthorizer = PasskeyAuthorizer(
      access: passkeyAccess,
      keys: passkeyKeys,
      coordinator: parts.coordinator,
      passwords: parts.passwords,
      questions: parts.questions,
      subscribers: parts.subscribers,
      notifier: parts.notifier,
      audit: parts.audit)
    passkeys = PasskeyHandlers(
      access: passkeyAccess,
      keys: passkeyKeys,
      secrets: parts.secrets,
      notifier: parts.notifier,
      audit: parts.audit)
    apps = AppHandlers(
      store: parts.store,
      audit: parts.audit)
    activity = ActivityHandlers(
      platform: parts.platform,
      accounts: parts.accounts)
    desktop = DesktopHandlers(
      subscribers: parts.subscribers,
      notifier: parts.notifier,
      questions: parts.questions)
    listening = ListeningHandlers(listeners: parts.listeners)
  }

  /// The handler answers the call, or throws the refusal.
  func handle(_ call: IdentifiedCall) async throws(Refusal) {
    switch call.arguments.method {
    case .getStatus: try await status.getStatus(call)
    case .enable: try await trust.enable(call)
    case .trust: try await trust.trust(call)
    case .disable: try await signIn.disable(call)
    case .verify: try await signIn.verify(call)
    case .signIn: try await signIn.signIn(call)
    case .noteSignIn: try passwordReports.noteSignIn(call)
    case .notePasswordChange: try passwordReports.notePasswordChange(call)
    case .lock: try locks.lock(call)
    case .unlock: try await locks.unlock(call)
    case .revoke: try locks.revoke(call)
    case .storeToken: try await tokens.storeToken(call)
    case .getToken: try await tokens.getToken(call)
    case .replaceToken: try tokens.replaceToken(call)
    case .deleteToken: try apps.delete(CredentialID(.token, call.permittedApp()), call)
    case .createKey: try await keys.createKey(call)
    case .sign: try await keys.sign(call)
    case .deleteKey: try apps.delete(CredentialID(.key, call.permittedApp()), call)
    case .createSSHKey: try await ssh.createKey(call)
    case .explainSSH: try ssh.explain(call)
    case .signSSH: try await ssh.sign(call)
    case .deleteSSHKey: try apps.delete(CredentialID(.sshKey, call.arguments.sshKeyName()), call)
    case .listSSHKeys: try apps.listSSHKeys(call)
    case .getPasskeyStatus: try passkeySettings.getStatus(call)
    case .enablePasskeys: try await passkeySettings.enable(call)
    case .disablePasskeys: try await passkeySettings.disable(call)
    case .authorizePasskey: try await passkeyAuthorizer.authorize(call)
    case .listPasskeys: try await passkeys.list(call)
    case .findPasskeys: try await passkeys.find(call)
    case .createPasskey: try await passkeys.create(call)
    case .signWithPasskeys: try await passkeys.sign(call)
    case .renamePasskey: try await passkeys.rename(call)
    case .deletePasskeys: try await passkeys.delete(call)
    case .getApp: try apps.getApp(call)
    case .updateApp: try apps.updateApp(call)
    case .listCredentials: try apps.listCredentials(call)
    case .getLog: try await activity.getLog(call)
    case .getStatistics: try await activity.getStatistics(call)
    case .subscribe: desktop.subscribe(call)
    case .dismiss: try desktop.dismiss(call)
    case .givePassword: try await desktop.givePassword(call)
    case .explainSignIn: await signIn.explainSignIn(call)
    case .watchActivity: listening.watchActivity(call)
    case .reportActivity: listening.reportActivity(call)
    // `Service` answers `Cancel` itself, so it never gets here.
    case .cancel: throw Refusal(.invalid)
    }
  }
}
