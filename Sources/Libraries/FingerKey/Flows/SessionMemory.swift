/// What `TokenSignIn` remembers about the session while the app runs. None of it is stored.
struct SessionMemory {
  /// A session, and the generation in which it was read.
  struct ResumableSession {
    let session: AppSession
    let generation: Int
  }

  /// The account whose session the app has, or had when it went into the background.
  private(set) var account: String?
  /// The session of the latest password login, which is the only kind that may be stored.
  private(set) var login: ExpiringValue<AppSession>?
  /// Incremented by each login and logout. A sign-in that raced with one of them gives no session.
  private(set) var generation: Int

  private var foregroundSession: AppSession?
  private var backgroundSession: ExpiringValue<AppSession>?
  /// When the app went into the background, if it has done so since the latest sign-in began.
  private var enteredBackgroundAt: Duration?

  init(generation: Int = 0) {
    self.generation = generation
  }

  /// Returns the session that `resume` may give back without a touch.
  func resumableSession(at uptime: Duration) -> ResumableSession? {
    guard let session = backgroundSession?.value(at: uptime) else {
      return nil
    }
    return ResumableSession(session: session, generation: generation)
  }

  mutating func recordLogin(_ session: AppSession, at uptime: Duration) {
    forgetEverything()
    account = session.account
    foregroundSession = session
    login = ExpiringValue(session, since: uptime)
  }

  /// Starts the time in which the session needs no touch. A second call does not extend it.
  mutating func enterBackground(at uptime: Duration) {
    if enteredBackgroundAt == nil {
      enteredBackgroundAt = uptime
    }
    if let session = foregroundSession.take() {
      backgroundSession = ExpiringValue(session, since: uptime)
    }
  }

  /// Forgets the session, but not whose it was.
  mutating func forgetSession() {
    foregroundSession = nil
    backgroundSession = nil
  }

  mutating func forgetEverything() {
    self = SessionMemory(generation: generation + 1)
  }

  mutating func beginSignIn() {
    enteredBackgroundAt = nil
  }

  /// Keeps the session of a sign-in that succeeded, and forgets an earlier password login.
  mutating func finishSignIn(with session: AppSession) {
    let backgroundStart = enteredBackgroundAt
    self = SessionMemory(generation: generation)
    account = session.account
    if let backgroundStart {
      // The app went into the background during the sign-in, so the time counts from then.
      backgroundSession = ExpiringValue(session, since: backgroundStart)
    } else {
      foregroundSession = session
    }
  }
}
