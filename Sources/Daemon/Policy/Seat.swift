import FingerKeyCore
import FingerKeySettings

/// Finds out where a caller is, in relation to one user. `Origin` decides what the caller may do.
///
/// `make test-guards` removes each condition here in turn, and fails unless a test notices.
/// It works line by line, so keep each condition and its result on one line.
package struct Seat {
  /// How many ancestors of a caller are examined. A caller that needs more is refused.
  private static let mostAncestors: Int = 64
  private static let rootUID: UInt32 = 0
  private static let systemdPID: Int32 = 1
  private static let consolePrefix: String = "tty"

  private let user: UInt32
  private let facts: any SeatFacts
  private let loginServices: [String]

  package init(
    user: UInt32,
    facts: any SeatFacts,
    loginServices: [String]
  ) {
    self.user = user
    self.facts = facts
    self.loginServices = loginServices
  }

  /// The user's sessions that are in front on a seat. There is at most one for each seat.
  package var activeSessions: [SessionFacts] {
    localSessions.filter { $0.state == .active }
  }

  /// Whether the user is logged in at this machine, whichever session is in front.
  package var hasLocalSession: Bool {
    localSessions.contains { $0.state != .closing }
  }

  /// Locates a caller. The screen lock of the result is left unknown.
  ///
  /// - Parameters:
  ///   - pid: The caller's process id.
  ///   - uid: The caller's effective uid.
  ///   - declaration: What the caller says about itself.
  ///   - mode: The mode of the PAM service that the caller names.
  /// - Returns: The caller's origin. It denies everything if the process cannot be read.
  package func origin(
    ofProcess pid: Int32,
    uid: UInt32,
    declaration: HostDeclaration,
    mode: PromptMode?
  ) -> Origin {
    guard let process = facts.process(pid) else { return Origin() }
    let callerIsRoot = uid == Self.rootUID
    let remoteHost = declaration.remoteHost ?? ""

    var origin = locate(process, ancestorsLeft: Self.mostAncestors)
    origin.callerIsRoot = callerIsRoot
    origin.declaresLogin = namesLoginAtThisMachine(declaration, pid: pid)
    origin.declaresLocker = namesLocker(declaration, mode: mode, callerIsRoot: callerIsRoot)
    origin.declaresLocalPeer = namesLocalPeer(declaration)
    origin.greeterIsHidden = origin.declaresLogin && greeterIsHidden
    origin.desktopMayBeHidden = desktopMayBeHidden
    // This statement needs no proof, because it can only take rights away.
    if !remoteHost.isEmpty { origin.isRemote = true }
    return origin
  }

  // MARK: What logind and the kernel report

  /// The user's sessions on a seat, whether or not they are in front.
  package var localSessions: [SessionFacts] {
    facts.sessions(ofUser: user).filter(isLocal)
  }

  private func isLocal(_ session: SessionFacts) -> Bool {
    if session.isRemote { return false }
    return session.seat != nil
  }

  private func locate(
    _ process: ProcessFacts,
    ancestorsLeft: Int
  ) -> Origin {
    var origin = Origin()
    origin.place = place(of: process, ancestorsLeft: ancestorsLeft)
    origin.userIsAtSeat = !activeSessions.isEmpty
    origin.isRemote = process.loginSession?.isRemote ?? false
    origin.wasStartedByAnotherUser = wasStartedByAnotherUser(process)
    origin.greeterIsInFront = greeterIsInFront(of: process)
    return origin
  }

  private func place(
    of process: ProcessFacts,
    ancestorsLeft: Int
  ) -> Origin.Place {
    guard let session = process.session else { return placeOutsideSessions(of: process) }
    if session.isRemote { return .elsewhere }
    if isLocal(session) { return place(inLocalSession: session) }

    // The session has no seat. run0, sudo and su open such sessions for the user at the machine,
    // but cron and web terminals open them too.
    let hasLocalStarter = wasOpenedAtMachine(
      session,
      of: process,
      ancestorsLeft: ancestorsLeft
    )
    guard hasLocalStarter else { return .elsewhere }
    return .userProgram
  }

  private func placeOutsideSessions(of process: ProcessFacts) -> Origin.Place {
    if process.sliceOwner == nil { return .systemService }
    guard process.sliceOwner == user else { return .elsewhere }
    return .userProgram
  }

  private func place(inLocalSession session: SessionFacts) -> Origin.Place {
    if session.state == .active { return .activeSession(belongsToUser: session.uid == user) }
    guard session.uid == user else { return .elsewhere }
    // A program such as tmux keeps running after the logout, and is used from a later session.
    if session.state == .closing { return .userProgram }
    return .backgroundSession
  }

  /// Follows the process's ancestors to the program that opened its session, and locates that one.
  private func wasOpenedAtMachine(
    _ session: SessionFacts,
    of process: ProcessFacts,
    ancestorsLeft: Int
  ) -> Bool {
    guard ancestorsLeft > 0 else { return false }
    guard let starter = starter(of: process, in: session) else { return false }
    return locate(starter, ancestorsLeft: ancestorsLeft - 1).isAtMachine
  }

  /// The parent of the process, or the run0 command if systemd started the process for one.
  private func starter(
    of process: ProcessFacts,
    in session: SessionFacts
  ) -> ProcessFacts? {
    guard process.parent == Self.systemdPID else { return facts.process(process.parent) }

    // Any process can say that run0 started it. Only someone with the rights of root can be in
    // a session of run0's PAM service.
    guard let service = session.service else { return nil }
    guard PAMHost.named(service.utf8).isStartedByRun0 else { return nil }

    guard let client = facts.run0Client(ofProcess: process.pid) else { return nil }
    return facts.process(client)
  }

  private func wasStartedByAnotherUser(_ process: ProcessFacts) -> Bool {
    let realUID = process.userIDs.first
    if isAnotherUser(realUID) { return true }
    if isAnotherUser(process.sliceOwner) { return true }
    return isAnotherUser(process.loginUID)
  }

  /// Whether `uid` is an ordinary user other than the one whom the request is for.
  private func isAnotherUser(_ uid: UInt32?) -> Bool {
    if uid == nil { return false }
    if uid == Self.rootUID { return false }
    return uid != user
  }

  private func greeterIsInFront(of process: ProcessFacts) -> Bool {
    guard let seat = process.session?.seat else { return false }
    return facts.sessionInFront(onSeat: seat)?.isGreeter ?? false
  }

  private var greeterIsHidden: Bool {
    let greeters = facts.allSessions().filter { $0.isGreeter }
    if greeters.contains(where: { $0.state == .active }) { return false }
    return greeters.contains { $0.state == .background }
  }

  private var desktopMayBeHidden: Bool {
    let hiddenSessions = localSessions.filter { $0.state == .background }
    if hiddenSessions.isEmpty { return false }
    if hiddenSessions.contains(where: { $0.isGraphical }) { return true }
    // A desktop that was started from a text console may still be listed as that console.
    return !activeSessions.contains { $0.isGraphical }
  }

  // MARK: What the caller declares

  private func namesLoginAtThisMachine(
    _ declaration: HostDeclaration,
    pid: Int32
  ) -> Bool {
    guard let service = declaration.service else { return false }
    guard loginServices.contains(service) else { return false }
    guard PAMHost.named(service.utf8).requiresConsole else { return true }

    // A `login` that waits on a hidden virtual console must not get a touch.
    let namedConsole = Self.virtualConsole(named: declaration.terminal)
    if let namedConsole { return namedConsole == facts.consoleInFront() }

    // Any other terminal is a web terminal or a serial line, unless a console program such as
    // kmscon made it for a seat.
    guard facts.variable("XDG_SEAT", ofProcess: pid) != nil else { return false }
    guard let number = facts.variable("XDG_VTNR", ofProcess: pid) else { return true }
    return Self.consolePrefix + number == facts.consoleInFront()
  }

  /// Returns `tty2` for `/dev/tty2` or `tty2`, and nil for any other kind of terminal.
  private static func virtualConsole(named terminal: String?) -> String? {
    guard let name = terminal?.split(separator: "/").last else { return nil }
    guard name.hasPrefix(consolePrefix) else { return nil }
    let number = name.dropFirst(consolePrefix.count)
    guard Int(number) != nil else { return nil }
    return String(name)
  }

  private func namesLocker(
    _ declaration: HostDeclaration,
    mode: PromptMode?,
    callerIsRoot: Bool
  ) -> Bool {
    guard let service = declaration.service?.lowercased() else { return false }
    // The finger is not offered in this service.
    guard mode != nil else { return false }
    // A program that runs commands is not a locker, whichever mode an administrator has given it.
    if PAMHost.named(service.utf8).grantsAccess { return false }
    // An unprivileged host can unlock its screen, and can do nothing else with a match.
    guard callerIsRoot else { return true }
    // A host that runs as root counts only in the two modes that are made for lock screens.
    if mode == .fingerOnly { return true }
    return mode == .emptyPassword
  }

  private func namesLocalPeer(_ declaration: HostDeclaration) -> Bool {
    guard let peer = declaration.peer else { return false }
    // The peer may be root, because pkexec is its own agent and connects with the rights of root.
    if isAnotherUser(peer.uid) { return false }
    guard let process = facts.process(peer.pid) else { return false }
    // The peer may have exited, and another user's process may have received its id.
    guard process.userIDs.contains(peer.uid) else { return false }
    return locate(process, ancestorsLeft: Self.mostAncestors).isAtMachine
  }
}
