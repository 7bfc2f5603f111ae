/// One process, as the kernel and logind see it.
package struct ProcessFacts: Sendable {
  package let pid: Int32
  package var parent: Int32
  /// The real uid first, then the effective, saved and file-system uids.
  package var userIDs: [UInt32]
  /// The session in which the process runs.
  package var session: SessionFacts?
  /// The user in whose systemd slice the process runs. A system service has none.
  package var sliceOwner: UInt32?
  /// The user of the login that the process descends from, according to the kernel's audit system.
  package var loginUID: UInt32?
  /// The session of that login.
  package var loginSession: SessionFacts?

  package init(
    pid: Int32,
    parent: Int32,
    userIDs: [UInt32]
  ) {
    self.pid = pid
    self.parent = parent
    self.userIDs = userIDs
  }
}
