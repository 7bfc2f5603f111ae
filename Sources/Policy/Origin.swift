/// Where a caller is, as logind and the kernel tell it. As made, it is nowhere.
package struct Origin: Equatable, Sendable {
  package enum Session: Equatable, Sendable {
    /// Remote, without a seat, in the background, closing, or unreadable.
    case away
    /// Local, on a seat and active.
    case atSeat(isUsers: Bool)
    /// The caller is in no session: a desktop terminal, polkit's helper, a login program.
    case none
  }

  package var session: Session = .away
  package var callerIsRoot: Bool = false
  /// The user has a session of their own that is local, on a seat and active.
  package var userIsAtSeat: Bool = false
  /// The caller descends from a remote login, or names a remote host.
  package var isFromAfar: Bool = false
  /// Another ordinary user started the caller, as when one runs a setuid program.
  package var isAnotherUsers: Bool = false
  /// A system service with perhaps someone else at its other end, as a login program or polkit's socket has.
  package var servesAnyone: Bool = false
  /// The caller names a login service, on a console that is showing. It counts only if root says it.
  package var claimsLogin: Bool = false

  package init() {}

  package var isLoginProgram: Bool { session == .none && callerIsRoot && claimsLogin && !isAnotherUsers }

  /// Whether a touch at this machine's reader can be taken as the user's answer to this caller.
  package var mayAskForTouch: Bool {
    switch session {
    case .away: false
    case .atSeat(let isUsers): isUsers
    case .none: !isFromAfar && (isLoginProgram || (userIsAtSeat && !isAnotherUsers && !servesAnyone))
    }
  }

  /// A password also counts when it was typed in someone else's session at this machine, as for `su`.
  package var mayGivePassword: Bool { mayAskForTouch || (callerIsRoot && session == .atSeat(isUsers: false)) }
}
