import Glibc

/// The fields of `/proc/PID/stat` that place a process in a job.
package struct ProcessStat {
  /// The kernel's `PF_FORKNOEXEC`.
  private static let forkedWithoutExecFlag: UInt32 = 0x40

  package let parent: pid_t
  package let processGroup: pid_t
  package let session: pid_t
  /// The device number of the controlling terminal, or zero.
  package let terminal: dev_t
  /// The process group that is in the foreground of that terminal.
  package let foregroundGroup: pid_t
  /// In clock ticks since the boot.
  package let startTime: UInt64
  /// Whether the process is a copy of another that has run no program of its own.
  package let isFork: Bool

  package var isInForeground: Bool { processGroup > 0 && foregroundGroup == processGroup }

  package init?(line: String) {
    // The second field is the process's own choice of a name, in parentheses. It may contain anything.
    guard let nameEnd = line.utf8.lastIndex(of: UInt8(ascii: ")")) else { return nil }
    let laterFields = line.utf8[nameEnd...].dropFirst().split(separator: UInt8(ascii: " "))
    // These are the numbers that proc_pid_stat(5) gives the fields.
    func field<Number: FixedWidthInteger>(_ number: Int) -> Number? {
      laterFields.dropFirst(number - 3).first.flatMap { Number(Substring($0)) }
    }
    guard let parent: pid_t = field(4), let processGroup: pid_t = field(5) else { return nil }
    guard let session: pid_t = field(6) else { return nil }
    guard let terminal: Int32 = field(7), let foregroundGroup: pid_t = field(8) else { return nil }
    guard let flags: UInt32 = field(9), let startTime: UInt64 = field(22) else { return nil }
    self.parent = parent
    self.processGroup = processGroup
    self.session = session
    self.terminal = dev_t(UInt32(bitPattern: terminal))
    self.foregroundGroup = foregroundGroup
    self.startTime = startTime
    isFork = flags & Self.forkedWithoutExecFlag != 0
  }
}
