import FingerKeyMessages
import FingerKeyPolicy

/// The process that a caller says it acts for, as the SSH agent does for `ssh`.
package struct AgentClient: Sendable {
  package let process: Caller
  /// It is nil if the job cannot be read. The client then gets no approval beyond one request.
  package let job: ShellJob?

  package init(process: Caller, job: ShellJob?) {
    self.process = process
    self.job = job
  }

  /// Identifies a process from `/proc`. It fails unless that belongs to the user, or to root as under `sudo`.
  init?(pid: Int32, of user: UInt32) {
    guard var process = Caller(uid: user, pid: pid) ?? Caller(uid: 0, pid: pid) else { return nil }
    let job = Self.job(of: pid)
    if let job, job.processGroup != pid {
      process.startedBy = (try? ProcessFolder(pid: job.processGroup))?.executablePath?.printable
    }
    self.init(process: process, job: job)
  }

  private static func job(of pid: Int32) -> ShellJob? {
    guard let folder = try? ProcessFolder(pid: pid) else { return nil }
    guard let place = try? folder.place(), let controlGroup = folder.controlGroups else { return nil }
    // The group belongs to another namespace, where it may be any.
    guard place.processGroup > 0 else { return nil }
    let leader = try? ProcessFolder(pid: place.processGroup).place()
    return ShellJob(
      processGroup: place.processGroup,
      session: place.session,
      leaderStart: leader?.startTime,
      controlGroup: controlGroup)
  }
}
