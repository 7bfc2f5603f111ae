internal import CFingerKeySystemd
import FingerKeyCore
import FingerKeyPolicy
import FingerKeySystem
import Glibc

/// Reads sessions and processes from the files of logind, systemd and the kernel.
///
/// It decides nothing; `Seat` does. It reads each session only once, so use a new instance for
/// each decision.
final class Logind: SeatFacts {
  private typealias CString = UnsafeMutablePointer<CChar>

  private static let activeConsolePath: String = "/sys/class/tty/tty0/active"
  private static let unitLinksPath: String = "/run/systemd/units"
  /// run0 names its unit `run-pPID-iNUMBER.service`, where PID is its own process id.
  private static let run0LinkPrefix: String = "invocation:run-p"
  /// This value of `require_active` makes `sd_uid_get_sessions` list inactive sessions too.
  private static let includeInactiveSessions: CInt = 0

  private var knownSessions: [String: SessionFacts] = [:]

  func process(_ pid: Int32) -> ProcessFacts? {
    // A process that can be read only in part counts as unknown.
    try? readProcess(pid)
  }

  func sessions(ofUser uid: UInt32) -> [SessionFacts] {
    sessions { sd_uid_get_sessions(uid, Self.includeInactiveSessions, &$0) }
  }

  func allSessions() -> [SessionFacts] {
    sessions { sd_get_sessions(&$0) }
  }

  /// Calls a function that allocates a list of session ids, and reads those sessions.
  private func sessions(_ call: (inout UnsafeMutablePointer<CString?>?) -> CInt) -> [SessionFacts] {
    var list: UnsafeMutablePointer<CString?>?
    let count = call(&list)
    guard count >= 0 else { return [] }
    guard let list else { return [] }
    // SAFETY: sd-login leaves it to us to free the list and each string in it.
    defer { free(list) }

    var sessions: [SessionFacts] = []
    for id in UnsafeBufferPointer(start: list, count: Int(count)) {
      guard let id else { continue }
      defer { free(id) }
      if let session = try? session(String(cString: id)) {
        sessions.append(session)
      }
    }
    return sessions
  }

  func sessionInFront(onSeat seat: String) -> SessionFacts? {
    let id = try? Self.text { sd_seat_get_active(seat, &$0, nil) }
    guard let id else { return nil }
    return try? session(id)
  }

  func consoleInFront() -> String? {
    File.text(at: Self.activeConsolePath)
  }

  func variable(_ name: String, ofProcess pid: Int32) -> String? {
    try? ProcessFolder(pid: pid).variable(name)
  }

  /// Finds the process's unit, and takes run0's process id from the unit's name.
  ///
  /// systemd keeps a link for each unit, which points to the unit's invocation id.
  func run0Client(ofProcess pid: Int32) -> Int32? {
    guard let invocationID = variable("INVOCATION_ID", ofProcess: pid) else { return nil }
    guard let units = try? File(Self.unitLinksPath, flags: O_DIRECTORY) else { return nil }
    guard let links = try? units.entries() else { return nil }

    for link in links where link.hasPrefix(Self.run0LinkPrefix) {
      let destination = File.destination(ofLink: link, in: units.descriptor)
      guard destination == invocationID else { continue }

      let afterPrefix = link.dropFirst(Self.run0LinkPrefix.count)
      let digits = afterPrefix.prefix(while: \.isNumber)
      return Int32(digits)
    }
    return nil
  }

  /// The system unit that a process runs in. For a user's own unit, that is the user's manager.
  static func unit(ofProcess pid: Int32) -> String? {
    try? text { sd_pid_get_unit(pid, &$0) }
  }

  private func readProcess(_ pid: Int32) throws(Errno) -> ProcessFacts? {
    let folder = try ProcessFolder(pid: pid)
    let status = try folder.status()
    var process = ProcessFacts(
      pid: pid,
      parent: status.parent,
      userIDs: status.userIDs
    )

    let sessionID = try Self.text { sd_pid_get_session(pid, &$0) }
    if let sessionID {
      // A process whose session has just ended must not look like one that never had a session.
      guard let ownSession = try session(sessionID) else { return nil }
      process.session = ownSession
    }

    process.sliceOwner = try Self.uid { sd_pid_get_owner_uid(pid, &$0) }
    process.loginUID = try folder.auditID(.loginUID)

    // logind names a session after the audit session that opened it.
    if let auditSession = try folder.auditID(.sessionID) {
      process.loginSession = try session(String(auditSession))
    }
    return process
  }

  /// Finds the session with this id, if it exists.
  private func session(_ id: String) throws(Errno) -> SessionFacts? {
    if let known = knownSessions[id] { return known }
    let session = try Self.readSession(id)
    knownSessions[id] = session
    return session
  }

  private static func readSession(_ id: String) throws(Errno) -> SessionFacts? {
    let stateName = try text { sd_session_get_state(id, &$0) }
    guard let stateName else { return nil }

    let owner = try uid { sd_session_get_uid(id, &$0) }
    guard let owner else { return nil }

    var session = SessionFacts(
      id: id,
      uid: owner,
      state: state(named: stateName)
    )
    // An error counts as remote too.
    session.isRemote = sd_session_is_remote(id) != 0
    session.seat = try text { sd_session_get_seat(id, &$0) }
    let sessionClass = try text { sd_session_get_class(id, &$0) }
    session.isGreeter = sessionClass == "greeter"
    let sessionType = try text { sd_session_get_type(id, &$0) }
    session.isGraphical = sessionType == "wayland" || sessionType == "x11"
    session.service = try text { sd_session_get_service(id, &$0) }
    return session
  }

  private static func state(named name: String) -> SessionFacts.LogindState {
    switch name {
    case "active": .active
    case "closing": .closing
    default: .background
    }
  }

  // MARK: Calling sd-login

  /// Calls a function that allocates a string, and frees the string.
  private static func text(
    _ call: (inout CString?) -> CInt
  ) throws(Errno) -> String? {
    var string: CString?
    defer { free(string) }
    let status = call(&string)
    guard try hasValue(status) else { return nil }
    guard let string else { return nil }
    return String(cString: string)
  }

  private static func uid(
    _ call: (inout uid_t) -> CInt
  ) throws(Errno) -> UInt32? {
    var uid = uid_t.max
    let status = call(&uid)
    guard try hasValue(status) else { return nil }
    return uid
  }

  private static func hasValue(_ status: CInt) throws(Errno) -> Bool {
    if status >= 0 { return true }
    // The field is not set.
    if status == -ENODATA { return false }
    // The session does not exist.
    if status == -ENXIO { return false }
    throw Errno(-status)
  }
}
