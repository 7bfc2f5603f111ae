import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

/// What one call knows about the screen lock.
enum ScreenLockReading {
  /// The method does not depend on the lock, so the screen counts as unlocked.
  case notNeeded
  /// The caller may ask behind the lock, so logind is never asked and the lock counts as unknown.
  case skipped
  /// logind's latest answer.
  case read(ScreenLock)
}

/// A call whose caller is known, and may make calls about the account `owner`.
///
/// It also holds the policy's inputs that have to be waited for. They are read before a decision,
/// so that nothing waits during one.
@EventLoop
final class IdentifiedCall {
  let active: ActiveCall
  let arguments: CallArguments
  let caller: Caller
  /// The process that the caller says it acts for. It has to be at the machine too.
  let client: AgentClient?
  /// The account that the call is about.
  let owner: Owner
  /// What a PAM host says about itself.
  let declaration: HostDeclaration
  let touchOptions: TouchOptions
  /// Whether a login by finger would leave a keyring or a home locked. It is assumed until read.
  var homeNeedsPassword: Bool = true
  /// What is to be signed, for the prompt and the audit trail.
  var requestDescription: WireText?
  /// For a call from the passkey device: a program that has the device open. It takes the caller's place.
  var deviceHolder: Caller?
  /// `Platform.passkeyDeviceOpenings` at the time when the holders were looked for.
  var deviceOpenings: Int?
  var passkeyOperation: PasskeyOperation?
  var passkeySite: String?
  /// Whether a touch counts only while the system prompt shows the request.
  var needsSystemPrompt: Bool = false
  private var screenLockReading: ScreenLockReading
  private let bus: Bus
  private let platform: any Platform
  private let accounts: AccountCache

  init(
    _ active: ActiveCall,
    arguments: CallArguments,
    caller: Caller,
    client: AgentClient?,
    owner: Owner,
    declaration: HostDeclaration,
    screenLock: ScreenLockReading,
    identifier: CallIdentifier
  ) {
    self.active = active
    self.arguments = arguments
    self.caller = caller
    self.client = client
    self.owner = owner
    self.declaration = declaration
    touchOptions = TouchOptions(arguments)
    screenLockReading = screenLock
    bus = identifier.bus
    platform = identifier.platform
    accounts = identifier.accounts
  }

  var sender: String { active.sender }

  var isFromRoot: Bool { caller.uid == 0 }

  /// The program that the prompt and the audit trail name. Only our own command is believed about its client.
  var asker: Caller {
    if let deviceHolder { return deviceHolder }
    guard caller.isOwnCommand, let client else { return caller }
    return client.process
  }

  func answer(_ values: [BusValue] = []) {
    active.answer(values)
  }

  func refuse(_ refusal: Refusal) {
    active.refuse(refusal)
  }

  func interrupt(_ refusal: Refusal) {
    active.interrupt(refusal)
  }

  // MARK: The sandbox

  /// The app that the call names. A sandboxed caller can name only itself.
  func permittedApp() throws(Refusal) -> AppID {
    let app = try arguments.app()
    guard mayAccess(app) else {
      throw Refusal(.notAllowed, ServiceMessage.outsideSandbox(app: caller.program))
    }
    return app
  }

  /// Whether the caller may know of this app's credentials. System sign-in has no app.
  func mayAccess(_ app: AppID?) -> Bool {
    guard let sandbox = caller.sandbox else { return true }
    return sandbox == app
  }

  // MARK: Inputs that have to be waited for

  var screenLock: ScreenLock {
    switch screenLockReading {
    case .notNeeded: .unlocked
    case .skipped: .unknown
    case .read(let answer): answer
    }
  }

  /// Reads the account and the screen lock again, both at the same time.
  func reloadSlowInputs() async throws(Refusal) {
    let screenLockTask = EventLoop.start { await self.reloadScreenLock() }
    try await reloadAccount()
    await screenLockTask.value
  }

  func reloadAccount() async throws(Refusal) {
    try await accounts.reload(owner)
  }

  func reloadScreenLock() async {
    if case .skipped = screenLockReading { return }
    let answer = await platform.screenLock(of: owner.uid, asking: bus)
    // A cancelled task did not wait for logind, so its answer means nothing.
    if Task.isCancelled { return }
    screenLockReading = .read(answer)
  }
}
