import FingerKeyCore
import FingerKeyMessages

/// Where a caller is, and what it may do from there. `Seat` fills it in.
///
/// The default value denies every request.
///
/// `make test-guards` removes each condition here in turn, and fails unless a test notices.
/// It works line by line, so keep each condition and its result on one line.
package struct Origin: Equatable, Sendable {
  package enum Place: Equatable, Sendable {
    /// Any place that is not listed here, or one that cannot be read.
    case elsewhere
    /// A local session that is in front on its seat. It is the user's own or someone else's.
    case activeSession(belongsToUser: Bool)
    /// The user's own local session, while another one is in front.
    case backgroundSession
    /// Among the user's own programs, but not in a session on a seat. Examples are a desktop
    /// terminal, a user service, a tmux from an earlier local login, and a session without a seat
    /// that a local program has opened.
    case userProgram
    /// In no session and in no user's slice: a login program, cron, or sshd without PAM.
    case systemService
  }

  package var place: Place = .elsewhere
  package var screenLock: ScreenLock = .unknown
  package var callerIsRoot: Bool = false
  /// The user has a local session that is in front on its seat.
  package var userIsAtSeat: Bool = false
  /// The caller descends from a remote login, or names a remote host.
  package var isRemote: Bool = false
  /// Another ordinary user started the caller, for example by running a setuid program.
  package var wasStartedByAnotherUser: Bool = false
  /// The caller names a login service, on a console that is showing.
  package var declaresLogin: Bool = false
  /// The caller names the PAM service of a locker, which is a program that locks the screen.
  package var declaresLocker: Bool = false
  /// The caller names the process at the other end of its socket, and that one is at the machine.
  package var declaresLocalPeer: Bool = false
  /// A greeter, which is a graphical login screen, is in front on the seat of the caller's session.
  package var greeterIsInFront: Bool = false
  /// The caller names a login service, and there are greeters, but none is in front.
  package var greeterIsHidden: Bool = false
  /// The user has a session in the background that may be the desktop on which the user's own services draw.
  package var desktopMayBeHidden: Bool = false

  package init() {}

  /// Whether the person who is using the calling program is the one in front of this machine.
  ///
  /// In the user's own active session, logind's answer is enough. Only the user or root can put a
  /// process there, so `isRemote` and `wasStartedByAnotherUser` are not consulted.
  package var isAtMachine: Bool {
    switch place {
    case .elsewhere: false
    case .activeSession(let belongsToUser): belongsToUser
    case .backgroundSession: isLoginProgram
    case .userProgram: belongsToUserAtSeat
    case .systemService: isAllowedSystemService
    }
  }

  /// Whether the caller is a greeter or `login`. These ask for a user who may have no session yet.
  package var isLoginProgram: Bool {
    // Anyone can name a login service, but real login programs run as root.
    guard callerIsRoot else { return false }
    guard declaresLogin else { return false }
    // The person who logs in must be at the reader.
    if isRemote { return false }
    // Running a setuid program does not make another user a login program.
    if wasStartedByAnotherUser { return false }
    if place == .systemService { return true }
    // For Switch User, GDM checks the user inside the session that they are going back to.
    guard place == .backgroundSession else { return false }
    return greeterIsInFront
  }

  /// The reason why a touch on this machine's reader cannot count as the user's answer to this
  /// caller. It is nil if the touch counts.
  package var refusalOfTouch: Refusal? {
    guard isAtMachine else { return Refusal(.notLocal) }
    if mayAskBehindLock { return nil }
    // A touch that is meant for the lock screen must not approve a request hidden behind it.
    if screenLock == .locked { return .screenIsLocked }
    // The screen may be locked.
    if screenLock == .unknown { return Refusal(.notLocal, RefusalMessage.screenLockUnknown) }
    return nil
  }

  /// Whether the caller may ask for a touch while the screen is locked.
  package var mayAskBehindLock: Bool {
    if declaresLocker { return true }
    return isLoginProgram
  }

  /// Whether the caller is a locker that may be at the machine once its user's session is in front.
  /// It may wait for that, but gets no touch meanwhile.
  package var mayWaitForSeat: Bool {
    guard declaresLocker else { return false }
    if place == .backgroundSession { return true }
    var withUserAtSeat = self
    withUserAtSeat.userIsAtSeat = true
    return withUserAtSeat.isAtMachine
  }

  /// Whether the lock screen or the greeter that the caller listens for may be on a console that is not showing.
  /// A touch would then open it unseen.
  package var screenMayBeHidden: Bool {
    if isLoginProgram { return greeterIsHidden }
    if place == .activeSession(belongsToUser: true) { return false }
    if place == .backgroundSession { return true }
    // The caller is in no session on a seat, so it is not known which one it locks.
    return desktopMayBeHidden
  }

  /// Whether this caller takes the reader from `holder`, which is prompting the same user.
  package func takesReader(from holder: Origin) -> Bool {
    // Only a locker ends another prompt.
    guard declaresLocker else { return false }
    guard holder.declaresLocker else { return true }
    // A remote shell without a session can pretend to be a locker that runs as a system service.
    // It must not end the prompt of the real locker.
    return place != .systemService
  }

  /// Whether the service checks an account password from this caller.
  package var mayGivePassword: Bool {
    // Unlike a touch, a password counts behind a locked screen too.
    if isAtMachine { return true }
    // It also counts in someone else's session at this machine, if root passes it on, as `su` does.
    guard callerIsRoot else { return false }
    return place == .activeSession(belongsToUser: false)
  }

  /// Whether the caller is one of the user's local programs, and the user is at the machine.
  private var belongsToUserAtSeat: Bool {
    if isRemote { return false }
    if wasStartedByAnotherUser { return false }
    return userIsAtSeat
  }

  /// A system service may act for anyone, so only three kinds of system service may ask.
  private var isAllowedSystemService: Bool {
    // The first is a login program.
    if isLoginProgram { return true }
    guard belongsToUserAtSeat else { return false }
    // The second is polkit's helper. Only root is believed when it names a peer.
    if callerIsRoot { return declaresLocalPeer }
    // The third is an unprivileged locker, such as one that a systemd unit starts before sleep.
    // A match gives it nothing but the unlocked screen.
    return declaresLocker
  }
}
