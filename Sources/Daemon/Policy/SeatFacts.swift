/// One of logind's sessions.
package struct SessionFacts: Equatable, Sendable {
  package enum State: Sendable {
    /// In front on its seat. A session without a seat, such as ssh's, is always active.
    case active
    case background
    /// The user has logged out, but some of the session's programs still run.
    case closing
  }

  package let id: String
  package let uid: UInt32
  package var state: State
  package var seat: String?
  package var isRemote: Bool = false
  package var isGreeter: Bool = false
  /// The PAM service that opened it.
  package var service: String?

  package init(id: String, uid: UInt32, state: State) {
    self.id = id
    self.uid = uid
    self.state = state
  }
}

/// One process, as the kernel and logind see it.
package struct ProcessFacts: Sendable {
  package let pid: Int32
  package var parent: Int32
  /// The real uid first, then the effective, saved and file-system ones.
  package var userIDs: [UInt32]
  package var session: SessionFacts?
  /// The user in whose slice it runs. Nil for a system service.
  package var sliceOwner: UInt32?
  /// The user and the session of the login that it descends from, as the kernel's audit system keeps them.
  package var loginUID: UInt32?
  package var loginSession: SessionFacts?

  package init(pid: Int32, parent: Int32, userIDs: [UInt32]) {
    self.pid = pid
    self.parent = parent
    self.userIDs = userIDs
  }
}

/// What `Seat` asks of logind and the kernel. Each answer is nil or empty if it cannot be read.
package protocol SeatFacts {
  func process(_ pid: Int32) -> ProcessFacts?
  func sessions(ofUser uid: UInt32) -> [SessionFacts]
  func sessionInFront(onSeat seat: String) -> SessionFacts?
  /// The virtual console that is showing, such as `tty2`.
  func consoleInFront() -> String?
  /// A variable of the environment that the process was started with.
  func variable(_ name: String, ofProcess pid: Int32) -> String?
  /// The run0 command that had systemd start this process.
  func run0Client(ofProcess pid: Int32) -> Int32?
}

/// What a PAM host says of itself. Any caller can say anything here.
package struct PAMCallerClaims: Sendable {
  package var service: String?
  package var remoteHost: String?
  package var terminal: String?
  /// The process that the host works for, where a socket has started it, as with polkit's helper.
  package var peer: (uid: UInt32, pid: Int32)?

  package init() {}
}
