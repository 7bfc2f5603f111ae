import FingerKeyDBus
import FingerKeyPlatform
import FingerKeySystem

/// Creates the parts of the service that outlive a call, and connects them.
@EventLoop
struct ServiceComponents {
  let platform: any Platform
  let bus: Bus
  let accounts: AccountCache
  let subscribers: DesktopSubscribers
  let notifier: PromptNotifier
  let audit: AuditTrail
  let store: UserStateStore
  let readers: ReaderSelector
  let listeners: ListeningCalls
  let coordinator: AuthenticationCoordinator
  let passwords: PasswordVerifier
  let tpmQueue: TPMQueue
  let secrets: SealedSecrets
  let sealingKeys: SealingKeyProvider
  let signer: KeySigner
  let permits: RefreshPermits
  let approvals: JobApprovals
  let questions: PasswordQuestions
  let passkeyGrants: PasskeyGrants

  init(platform: any Platform, bus: Bus, busAddress: String?, stateDirectory: String) {
    self.platform = platform
    self.bus = bus
    accounts = AccountCache(platform: platform)
    subscribers = DesktopSubscribers(bus: bus, platform: platform)
    notifier = PromptNotifier(bus: bus, subscribers: subscribers)
    audit = AuditTrail(platform: platform, subscribers: subscribers)
    store = UserStateStore(
      directory: stateDirectory,
      platform: platform,
      accounts: accounts,
      audit: audit)
    readers = ReaderSelector(busAddress: busAddress, bus: bus, platform: platform)
    listeners = ListeningCalls(bus: bus, platform: platform)
    let seatWatcher = SeatWatcher(bus: bus, platform: platform)
    let arbiter = ReaderArbiter()
    arbiter.onRelease = { [listeners] in listeners.wakeAll() }
    coordinator = AuthenticationCoordinator(
      store: store,
      readers: readers,
      audit: audit,
      notifier: notifier,
      seatWatcher: seatWatcher,
      arbiter: arbiter,
      heat: HeatLedger(platform: platform),
      listeners: listeners)
    passwords = PasswordVerifier(store: store, audit: audit, platform: platform)

    tpmQueue = TPMQueue()
    secrets = SealedSecrets(store: store)
    sealingKeys = SealingKeyProvider(store: store, secrets: secrets, tpmQueue: tpmQueue)
    signer = KeySigner(store: store, tpmQueue: tpmQueue)
    permits = RefreshPermits()
    approvals = JobApprovals(platform: platform, seatWatcher: seatWatcher, signer: signer)
    questions = PasswordQuestions(bus: bus, passwords: passwords, seatWatcher: seatWatcher)
    passkeyGrants = PasskeyGrants(platform: platform, seatWatcher: seatWatcher, signer: signer)
  }
}
