import FingerKeyCore

/// Whether the screen in front of the user is locked, as the desktop has told logind.
package enum ScreenLock: Sendable {
  case locked, unlocked
  /// logind did not answer.
  case unknown
}

/// Where a caller is, and what follows from that. `Seat` fills it in. A new value allows nothing.
///
/// `make test-guards` removes each condition here in turn, and fails unless a test notices.
package struct Origin: Equatable, Sendable {
  package enum Place: Equatable, Sendable {
    /// Anywhere that is not listed here, or a place that cannot be read.
    case elsewhere
    /// A local session that is in front on its seat.
    case activeSession(isUsers: Bool)
    /// The user's own local session, while another one is in front.
    case backgroundSession
    /// Among the user's own programs, but not in a session on a seat: a desktop terminal, a user service, a tmux from
    /// an earlier local login, or a session without a seat that a local program has opened.
    case desktop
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
  /// Another ordinary user started the caller, as when one runs a setuid program.
  package var wasStartedByAnotherUser: Bool = false
  /// The caller names a login service, on a console that is showing.
  package var claimsLogin: Bool = false
  /// The caller names a lock screen's PAM service.
  package var claimsLocker: Bool = false
  /// The caller names the process at the other end of its socket, and that process is at the machine.
  package var claimsLocalPeer: Bool = false
  /// A greeter is in front on the seat of the caller's session.
  package var greeterIsInFront: Bool = false

  package init() {}

  /// Whether the person who uses the caller is the one in front of this machine.
  package var isAtMachine: Bool {
    switch place {
    case .elsewhere: false
    case .activeSession(let isUsers): isUsers
    case .backgroundSession: isLoginProgram
    case .desktop: belongsToUserAtSeat
    case .systemService: isAllowedSystemService
    }
  }

  /// A greeter or `login`, which root runs for a user who need not have a session yet.
  package var isLoginProgram: Bool {
    guard callerIsRoot else { return false }
    guard claimsLogin else { return false }
    if isRemote { return false }
    if wasStartedByAnotherUser { return false }
    if place == .systemService { return true }
    // For Switch User, GDM checks the user inside the session that they are going back to.
    guard place == .backgroundSession else { return false }
    return greeterIsInFront
  }

  /// Why a touch at this machine's reader cannot be taken as the user's answer to this caller. Nil if it can.
  package var refusalOfTouch: Refusal? {
    guard isAtMachine else { return Refusal(.notLocal) }
    if mayAskBehindLock { return nil }
    if screenLock == .locked { return .screenIsLocked }
    if screenLock == .unknown { return Self.screenLockIsUnknown }
    return nil
  }

  package var mayAskBehindLock: Bool {
    if claimsLocker { return true }
    return isLoginProgram
  }

  /// Whether this caller ends the same user's prompt that `holder` has asked for, and takes the reader.
  package func takesReader(from holder: Origin) -> Bool {
    guard claimsLocker else { return false }
    guard holder.claimsLocker else { return true }
    // A remote shell without a session can pose as such a locker, and must not silence the real one.
    return place != .systemService
  }

  /// A password counts behind a locked screen too, and in someone else's session at this machine, as for `su`.
  package var mayGivePassword: Bool {
    if isAtMachine { return true }
    guard callerIsRoot else { return false }
    return place == .activeSession(isUsers: false)
  }

  private var belongsToUserAtSeat: Bool {
    if isRemote { return false }
    if wasStartedByAnotherUser { return false }
    return userIsAtSeat
  }

  /// A system service may have anyone at its other end, so only three kinds of them may ask.
  private var isAllowedSystemService: Bool {
    if isLoginProgram { return true }
    guard belongsToUserAtSeat else { return false }
    // polkit's helper. Only root's word about a peer counts.
    if callerIsRoot { return claimsLocalPeer }
    // An unprivileged locker, such as one that a unit starts before sleep. Its success opens nothing else.
    return claimsLocker
  }

  private static let screenLockIsUnknown: Refusal = Refusal(
    .notLocal,
    "logind does not say whether the screen is locked; use your password, and see `systemctl status systemd-logind`.")
}
