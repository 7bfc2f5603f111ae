/// The questions that `Seat` asks logind and the kernel.
///
/// Each answer is nil or empty if it cannot be read.
package protocol SeatFacts {
  func process(_ pid: Int32) -> ProcessFacts?

  func sessions(ofUser uid: UInt32) -> [SessionFacts]

  /// The sessions of all users.
  func allSessions() -> [SessionFacts]

  func sessionInFront(onSeat seat: String) -> SessionFacts?

  /// The virtual console that is showing, such as `tty2`.
  func consoleInFront() -> String?

  /// A variable of the environment that the process was started with.
  func variable(_ name: String, ofProcess pid: Int32) -> String?

  /// The process id of the run0 command that asked systemd to start this process.
  func run0Client(ofProcess pid: Int32) -> Int32?
}
