/// The processes that one command of a shell has started, or that one app runs.
package struct ShellJob: Hashable, Sendable {
  package let processGroup: Int32
  package let session: Int32
  /// When the group's first process started, while it runs. It tells the job from a later one with the same ids.
  package let leaderStart: UInt64?
  /// The apps of a desktop can share a process group, but each has a control group of its own.
  package let controlGroup: String

  package init(processGroup: Int32, session: Int32, leaderStart: UInt64?, controlGroup: String) {
    self.processGroup = processGroup
    self.session = session
    self.leaderStart = leaderStart
    self.controlGroup = controlGroup
  }
}
