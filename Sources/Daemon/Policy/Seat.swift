import FingerKeyCore
import FingerKeySettings

/// Works out where a caller is, for one user.
///
/// `make test-guards` removes each condition here in turn, and fails unless a test notices.
package struct Seat {
  /// How many ancestors of a caller are examined. One with more is refused.
  private static let mostAncestors: Int = 64
  /// These give out a shell or rights. So do all whose names begin with `sudo`.
  private static let commandServices: [String] = ["login", "su", "su-l", "doas", "polkit-1", "systemd-run0"]

  private let user: UInt32
  private let facts: any SeatFacts
  private let loginServices: [String]

  package init(user: UInt32, facts: any SeatFacts, loginServices: [String]) {
    self.user = user
    self.facts = facts
    self.loginServices = loginServices
  }

  /// The user's sessions that are in front on a seat. There is at most one for each seat.
  package var activeSessions: [SessionFacts] { localSessions.filter { $0.state == .active } }

  /// Whether the user is logged in at this machine, whichever session is in front.
  package var hasLocalSession: Bool { localSessions.contains { $0.state != .closing } }

  /// `uid` is the caller's effective uid, and `mode` is that of the PAM service that it names.
  package func origin(ofProcess pid: Int32, uid: UInt32, claims: PAMCallerClaims, mode: PromptMode?) -> Origin {
    guard let process = facts.process(pid) else { return Origin() }
    var origin = locate(process, ancestorsLeft: Self.mostAncestors)
    origin.callerIsRoot = uid == 0
    origin.claimsLogin = namesLoginAtThisMachine(claims, pid: pid)
    origin.claimsLocker = namesLocker(claims, mode: mode, callerIsRoot: uid == 0)
    origin.claimsLocalPeer = namesLocalPeer(claims)
    if let host = claims.remoteHost, !host.isEmpty { origin.isRemote = true }
    return origin
  }

  // MARK: What logind and the kernel say

  private var localSessions: [SessionFacts] { facts.sessions(ofUser: user).filter(isLocal) }

  private func isLocal(_ session: SessionFacts) -> Bool {
    if session.isRemote { return false }
    return session.seat != nil
  }

  private func locate(_ process: ProcessFacts, ancestorsLeft: Int) -> Origin {
    var origin = Origin()
    origin.place = place(of: process, ancestorsLeft: ancestorsLeft)
    origin.userIsAtSeat = !activeSessions.isEmpty
    origin.isRemote = process.loginSession?.isRemote ?? false
    origin.wasStartedByAnotherUser = wasStartedByAnotherUser(process)
    origin.greeterIsInFront = greeterIsInFront(of: process)
    return origin
  }

  private func place(of process: ProcessFacts, ancestorsLeft: Int) -> Origin.Place {
    guard let session = process.session else { return placeOutsideSessions(of: process) }
    if session.isRemote { return .elsewhere }
    if isLocal(session) { return place(inLocalSession: session) }
    // run0, sudo and su open such a session for the user, but so do cron and web terminals.
    guard wasOpenedAtMachine(session, of: process, ancestorsLeft: ancestorsLeft) else { return .elsewhere }
    return .desktop
  }

  private func placeOutsideSessions(of process: ProcessFacts) -> Origin.Place {
    if process.sliceOwner == nil { return .systemService }
    guard process.sliceOwner == user else { return .elsewhere }
    return .desktop
  }

  private func place(inLocalSession session: SessionFacts) -> Origin.Place {
    if session.state == .active { return .activeSession(isUsers: session.uid == user) }
    guard session.uid == user else { return .elsewhere }
    if session.state == .closing { return .desktop }
    return .backgroundSession
  }

  /// Goes up from the process to the program that opened its session, and judges that program.
  private func wasOpenedAtMachine(_ session: SessionFacts, of process: ProcessFacts, ancestorsLeft: Int) -> Bool {
    guard ancestorsLeft > 0 else { return false }
    guard let starter = starter(of: process, in: session) else { return false }
    return locate(starter, ancestorsLeft: ancestorsLeft - 1).isAtMachine
  }

  /// The parent, unless systemd started the process on behalf of run0.
  private func starter(of process: ProcessFacts, in session: SessionFacts) -> ProcessFacts? {
    guard process.parent == 1 else { return facts.process(process.parent) }
    // Any process can claim to be run0's. Only someone with the rights of root can be in this service's session.
    guard session.service == "systemd-run0" else { return nil }
    return facts.run0Client(ofProcess: process.pid).flatMap(facts.process)
  }

  private func wasStartedByAnotherUser(_ process: ProcessFacts) -> Bool {
    if isAnotherUser(process.userIDs.first) { return true }
    if isAnotherUser(process.sliceOwner) { return true }
    return isAnotherUser(process.loginUID)
  }

  private func isAnotherUser(_ uid: UInt32?) -> Bool {
    if uid == nil { return false }
    if uid == 0 { return false }
    return uid != user
  }

  private func greeterIsInFront(of process: ProcessFacts) -> Bool {
    guard let seat = process.session?.seat else { return false }
    return facts.sessionInFront(onSeat: seat)?.isGreeter ?? false
  }

  // MARK: What the caller says

  private func namesLoginAtThisMachine(_ claims: PAMCallerClaims, pid: Int32) -> Bool {
    guard let service = claims.service else { return false }
    guard loginServices.contains(service) else { return false }
    guard service == "login" else { return true }
    // A `login` that waits on a hidden virtual console must not take a touch.
    if let console = Self.virtualConsole(named: claims.terminal) { return console == facts.consoleInFront() }
    // Any other terminal is a web terminal's or a serial line, unless a console such as kmscon made it for a seat.
    guard facts.variable("XDG_SEAT", ofProcess: pid) != nil else { return false }
    guard let number = facts.variable("XDG_VTNR", ofProcess: pid) else { return true }
    return "tty\(number)" == facts.consoleInFront()
  }

  /// `tty2` for `/dev/tty2` or `tty2`. Nil for any other kind of terminal.
  private static func virtualConsole(named terminal: String?) -> String? {
    guard let name = terminal?.split(separator: "/").last else { return nil }
    guard name.hasPrefix("tty") else { return nil }
    guard Int(name.dropFirst("tty".count)) != nil else { return nil }
    return String(name)
  }

  private func namesLocker(_ claims: PAMCallerClaims, mode: PromptMode?, callerIsRoot: Bool) -> Bool {
    guard let service = claims.service?.lowercased() else { return false }
    guard mode != nil else { return false }
    // Programs that run commands are no lockers, whichever mode an administrator has given them.
    if service.hasPrefix("sudo") { return false }
    if Self.commandServices.contains(service) { return false }
    // An unprivileged host can unlock its screen, and can do nothing else with a match.
    guard callerIsRoot else { return true }
    if mode == .fingerOnly { return true }
    return mode == .emptyPassword
  }

  private func namesLocalPeer(_ claims: PAMCallerClaims) -> Bool {
    guard let peer = claims.peer else { return false }
    // pkexec is its own agent, and connects with the rights of root.
    if isAnotherUser(peer.uid) { return false }
    guard let process = facts.process(peer.pid) else { return false }
    // The peer may have gone, and its id may now be another user's process.
    guard process.userIDs.contains(peer.uid) else { return false }
    return locate(process, ancestorsLeft: Self.mostAncestors).isAtMachine
  }
}
