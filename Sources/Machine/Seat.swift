internal import CSystemd
import FingerKeyCore
import Glibc
import Policy
import SystemdBus

/// What a PAM host says of itself. Anyone can say anything here, so it can grant something only when root says it.
package struct HostClaims: Sendable {
  package var service: String?
  package var remoteHost: String?
  package var terminal: String?
  /// The process that the host works for, where a socket has started it, as with polkit's helper.
  package var peer: (uid: UInt32, pid: Int32)?

  package init() {}
}

/// What logind and the kernel know of who is at this machine.
enum Seat {
  static func origin(of caller: Caller, for account: Account, claims: HostClaims, settings: Settings) -> Origin {
    let (status, session) = text { sd_pid_get_session(caller.pid, &$0) }
    var origin = status == -ENODATA ? outsideSessions(caller, account, claims, settings) : Origin()
    if let session, isAtSeat(session) {
      var owner = uid_t.max
      origin.session = .atSeat(isUsers: sd_session_get_uid(session, &owner) >= 0 && owner == account.uid)
    }
    origin.callerIsRoot = caller.uid == 0
    return origin
  }

  /// A caller in a session is judged by that alone. Any other is judged by all that it descends from, and is nowhere
  /// if some of that cannot be read.
  private static func outsideSessions(_ caller: Caller, _ account: Account, _ claims: HostClaims, _ settings: Settings)
    -> Origin
  {
    var (origin, sliceOwner) = (Origin(), uid_t.max)
    guard let process = try? File("/proc/\(caller.pid)", flags: O_DIRECTORY),
      let realUID = Caller.userIDs(ofProcess: process.descriptor).first,
      let audit = auditID("sessionid", of: process), let loginUID = auditID("loginuid", of: process),
      [0, -ENODATA].contains(min(sd_pid_get_owner_uid(caller.pid, &sliceOwner), 0))
    else { return origin }
    origin.session = .none
    origin.userIsAtSeat = sessions(of: account).contains(where: isAtSeat)
    // logind names a session after the audit session that opened it.
    origin.isFromAfar = claims.remoteHost?.isEmpty == false || ![0, -ENXIO].contains(sd_session_is_remote("\(audit)"))
    let starters = [realUID, sliceOwner, loginUID]
    origin.isAnotherUsers = starters.contains { ![0, account.uid, .max].contains($0) }
    origin.servesAnyone = !starters.contains(account.uid) && isOpenToOthers(claims, account, settings)
    origin.claimsLogin = claims.service.map(settings.loginServices.contains) == true && isShowing(claims)
    return origin
  }

  /// Whether the user has logged in at this machine and is still logged in, whichever session is in front.
  static func hasLocalSession(_ account: Account) -> Bool {
    sessions(of: account).contains { isLocal($0) && ["active", "online"].contains(state(of: $0)) }
  }

  /// Anyone can type a name into a login program, or connect to a helper's socket.
  private static func isOpenToOthers(_ claims: HostClaims, _ account: Account, _ settings: Settings) -> Bool {
    guard let (uid, pid) = claims.peer else {
      return claims.service.map((settings.loginServices + Settings().loginServices).contains) == true
    }
    // pkexec is its own agent, and connects with the rights of root.
    guard [0, account.uid].contains(uid), let peer = Caller(uid: uid, pid: pid) else { return true }
    return !origin(of: peer, for: account, claims: HostClaims(), settings: settings).mayAskForTouch
  }

  /// The largest number if it is not set, or the kernel keeps none. Nil if it cannot be read.
  private static func auditID(_ name: String, of process: borrowing File) -> UInt32? {
    if faccessat(process.descriptor, name, F_OK, 0) != 0, errno == ENOENT { return .max }
    return File.text(at: name, in: process.descriptor).flatMap { UInt32($0) }
  }

  private static func isAtSeat(_ session: String) -> Bool { isLocal(session) && state(of: session) == "active" }

  /// An ssh session is "active" too, but has no seat.
  private static func isLocal(_ session: String) -> Bool {
    sd_session_is_remote(session) == 0 && text { sd_session_get_seat(session, &$0) }.value != nil
  }

  private static func state(of session: String) -> String? { text { sd_session_get_state(session, &$0) }.value }

  /// A `login` left waiting on a virtual console that is not in front must not take a touch.
  private static func isShowing(_ claims: HostClaims) -> Bool {
    guard claims.service == "login", let name = claims.terminal?.split(separator: "/").last, name.hasPrefix("tty"),
      Int(name.dropFirst(3)) != nil
    else { return true }
    return File.text(at: "/sys/class/tty/tty0/active") == String(name)
  }

  private static func sessions(of account: Account) -> [String] {
    var list: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?
    let count = sd_uid_get_sessions(account.uid, 0, &list)
    defer { free(list) }
    return UnsafeBufferPointer(start: list, count: list == nil ? 0 : Int(max(count, 0))).compactMap { name in
      defer { free(name) }
      return name.map { String(cString: $0) }
    }
  }

  private static func text(_ get: (inout UnsafeMutablePointer<CChar>?) -> CInt) -> (status: CInt, value: String?) {
    var start: UnsafeMutablePointer<CChar>?
    let status = get(&start)
    defer { free(start) }
    return (status, status >= 0 ? start.map { String(cString: $0) } : nil)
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
