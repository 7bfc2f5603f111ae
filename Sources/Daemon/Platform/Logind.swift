internal import CFingerKeySystemd
import FingerKeyCore
import FingerKeyPolicy
import FingerKeySystem
import Glibc

/// Reads sessions and processes from the files of logind, systemd and the kernel. `Seat` draws the conclusions.
///
/// It reads each session only once, so one value serves one decision.
final class Logind: SeatFacts {
  private var knownSessions: [String: SessionFacts] = [:]

  func process(_ pid: Int32) -> ProcessFacts? {
    do throws(Errno) {
      let folder = try ProcessFolder(pid: pid)
      let status = try folder.status()
      var process = ProcessFacts(pid: pid, parent: status.parent, userIDs: status.userIDs)
      if let id = try Self.text({ sd_pid_get_session(pid, &$0) }) {
        guard let own = try session(id) else { return nil }
        process.session = own
      }
      process.sliceOwner = try Self.uid { sd_pid_get_owner_uid(pid, &$0) }
      process.loginUID = try folder.auditID("loginuid")
      // logind names a session after the audit session that opened it.
      if let id = try folder.auditID("sessionid") { process.loginSession = try session(String(id)) }
      return process
    } catch {
      return nil
    }
  }

  func sessions(ofUser uid: UInt32) -> [SessionFacts] {
    var list: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?
    let count = sd_uid_get_sessions(uid, 0, &list)
    guard count >= 0, let list else { return [] }
    defer { free(list) }
    return UnsafeBufferPointer(start: list, count: Int(count)).compactMap { id in
      defer { free(id) }
      return id.flatMap { try? session(String(cString: $0)) }
    }
  }

  func sessionInFront(onSeat seat: String) -> SessionFacts? {
    guard let id = try? Self.text({ sd_seat_get_active(seat, &$0, nil) }) else { return nil }
    return try? session(id)
  }

  func consoleInFront() -> String? { File.text(at: "/sys/class/tty/tty0/active") }

  func variable(_ name: String, ofProcess pid: Int32) -> String? { try? ProcessFolder(pid: pid).variable(name) }

  /// run0 names its unit `run-pPID-iNUMBER.service` after itself, and systemd links each unit to its invocation id.
  func run0Client(ofProcess pid: Int32) -> Int32? {
    let prefix = "invocation:run-p"
    guard let invocation = variable("INVOCATION_ID", ofProcess: pid) else { return nil }
    guard let units = try? File("/run/systemd/units", flags: O_DIRECTORY) else { return nil }
    let links = ((try? units.entries()) ?? []).filter { $0.hasPrefix(prefix) }
    let link = links.first { File.destination(ofLink: $0, in: units.descriptor) == invocation }
    return link.flatMap { Int32($0.dropFirst(prefix.count).prefix(while: \.isNumber)) }
  }

  /// Nil if there is no such session.
  private func session(_ id: String) throws(Errno) -> SessionFacts? {
    if knownSessions[id] == nil { knownSessions[id] = try Self.readSession(id) }
    return knownSessions[id]
  }

  private static func readSession(_ id: String) throws(Errno) -> SessionFacts? {
    guard let stateName = try text({ sd_session_get_state(id, &$0) }) else { return nil }
    guard let uid = try uid({ sd_session_get_uid(id, &$0) }) else { return nil }
    let states: [String: SessionFacts.State] = ["active": .active, "closing": .closing]
    var session = SessionFacts(id: id, uid: uid, state: states[stateName] ?? .background)
    session.isRemote = sd_session_is_remote(id) != 0
    session.seat = try text { sd_session_get_seat(id, &$0) }
    session.isGreeter = try text { sd_session_get_class(id, &$0) } == "greeter"
    session.service = try text { sd_session_get_service(id, &$0) }
    return session
  }

  private static func text(_ get: (inout UnsafeMutablePointer<CChar>?) -> CInt) throws(Errno) -> String? {
    var start: UnsafeMutablePointer<CChar>?
    defer { free(start) }
    return try hasValue(get(&start)) ? start.map { String(cString: $0) } : nil
  }

  private static func uid(_ get: (inout uid_t) -> CInt) throws(Errno) -> UInt32? {
    var uid = uid_t.max
    return try hasValue(get(&uid)) ? uid : nil
  }

  /// sd-login answers `ENODATA` for a field that is not set, and `ENXIO` for a session that does not exist.
  private static func hasValue(_ status: CInt) throws(Errno) -> Bool {
    if status >= 0 { return true }
    guard [ENODATA, ENXIO].contains(-status) else { throw Errno(-status) }
    return false
  }
}

/// Tells when logind's sessions change (`sd_login_monitor`). One lasts as long as the service, as closing it is slow.
@EventLoop
final class SeatMonitor {
  private var monitor: OpaquePointer?

  func watch(_ handler: @escaping @EventLoop () -> Void) -> Watch? {
    guard monitor != nil || sd_login_monitor_new("session", &monitor) >= 0 else { return nil }
    sd_login_monitor_flush(monitor)
    return Watch(readable: sd_login_monitor_get_fd(monitor)) {
      sd_login_monitor_flush(self.monitor)
      handler()
    }
  }
}
