import CFingerKeyPAMModule

/// The controlling terminal of the host, or of the polkit agent that the host works for.
///
/// What is written here does not go into a command's redirected output.
final class ControllingTerminal {
  /// How long a write waits for a terminal whose output is stopped.
  private static let writeTimeoutSeconds: Int64 = 1
  /// How long a prompt waits for a lock whose holder leaves echo on.
  private static let lockTimeoutSeconds: Int64 = 1
  private static let lockRetryMilliseconds: Int64 = 20
  private static let echoFlags: tcflag_t = tcflag_t(ECHO | ECHONL)

  private let descriptor: Int32
  /// The process whose terminal this is, unless it is the host's own.
  private var otherProcess: UInt32?
  private var lockDescriptor: Int32?
  private var savedModes: termios?

  /// Opens the host's terminal. It fails if there is none, and in a background job.
  init?() {
    let path = Bytes("/dev/tty".utf8)
    guard let descriptor = openFile(path, access: O_RDWR) else { return nil }
    self.descriptor = descriptor
    guard isForeground else { return nil }
  }

  /// Opens the terminal of another process. It fails unless that is a pseudo-terminal which belongs to `user`, the
  /// process has it open, and the process is in the foreground there.
  init?(ofProcess pid: UInt32, ownedBy user: UInt32) {
    guard let path = ProcessStatus(pid: pid)?.pseudoTerminalPath else { return nil }
    guard let descriptor = openFile(path, access: O_RDWR) else { return nil }
    self.descriptor = descriptor
    otherProcess = pid

    // A terminal in a container can have the same number as another terminal here. What is typed there must never be
    // taken as this process's password.
    var file = stat()
    guard fstat(descriptor, &file) == 0 else { return nil }
    guard file.st_uid == user else { return nil }
    guard Self.isStandardStream(file, ofProcess: pid) else { return nil }
    guard isForeground else { return nil }
  }

  deinit {
    close(descriptor)
  }

  /// Whether `name`, in the form of `PAM_TTY`, is this process's controlling terminal.
  static func isControlling(_ name: Bytes) -> Bool {
    guard let device = openDevice(name) else { return false }
    defer { close(device) }
    // tcgetpgrp fails for any other terminal.
    return tcgetpgrp(device) >= 0
  }

  /// Whether the process has this very file open as its input, output or error stream.
  private static func isStandardStream(_ file: stat, ofProcess pid: UInt32) -> Bool {
    [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO].contains { number in
      var stream = stat()
      let path = Bytes("/proc/\(pid)/fd/\(number)".utf8)
      guard fstatat(AT_FDCWD, path.cString, &stream, 0) == 0 else { return false }
      return stream.st_dev == file.st_dev && stream.st_ino == file.st_ino
    }
  }

  private static func openDevice(_ name: Bytes) -> Int32? {
    if name.isEmpty { return nil }
    let folder = Bytes("/dev/".utf8)
    if name.starts(with: folder) {
      return openFile(name, access: O_RDONLY)
    }
    return openFile(folder + name, access: O_RDONLY)
  }

  // MARK: Taking the terminal for a prompt

  /// Waits for other prompts to end, then turns echo off. Line mode stays on, so the kernel still edits the line.
  ///
  /// - Parameters:
  ///   - name: The terminal's own device. `/dev/tty` is one file for all terminals, so it cannot carry the lock.
  ///   - signals: A pending signal ends the wait.
  /// - Returns: Whether the prompt can be shown. Call `endPrompt` in both cases.
  func beginPrompt(lockedThrough name: Bytes, signals: HeldSignals) -> Bool {
    lockDescriptor = Self.openDevice(name)
    guard acquireLock(signals: signals) else { return false }
    // The job may have moved to the background during the wait.
    guard isForeground else { return false }
    guard var newModes = modes else { return false }

    savedModes = newModes
    newModes.c_lflag &= ~Self.echoFlags
    return setModes(newModes)
  }

  /// Restores the terminal's modes, and releases the lock.
  ///
  /// - Parameter discardingInput: Keeps a part of a password from the program that reads the terminal next.
  func endPrompt(discardingInput: Bool) {
    if let savedModes, !shellHasSetModes {
      if discardingInput { tcflush(descriptor, TCIFLUSH) }
      setModes(savedModes)
    }
    if let lockDescriptor {
      close(lockDescriptor)
    }
    savedModes = nil
    lockDescriptor = nil
  }

  /// Makes prompts take turns. In `sudo a | sudo b`, two of them share one terminal.
  ///
  /// - Returns: False if another process keeps the lock. A device that cannot be locked does not stop the prompt.
  private func acquireLock(signals: HeldSignals) -> Bool {
    guard let lockDescriptor else { return true }
    var deadline = Deadline(seconds: Self.lockTimeoutSeconds)
    while true {
      if flock(lockDescriptor, LOCK_EX | LOCK_NB) == 0 { return true }
      if lastError != EWOULDBLOCK { return true }

      // Only a holder that has turned echo off is a prompt. Any other holder is not waited for beyond the time-out.
      if isEchoOff {
        deadline = Deadline(seconds: Self.lockTimeoutSeconds)
      }
      if deadline.hasPassed { return false }
      if signals.pending != nil { return false }

      // flock cannot be polled, so this sleeps briefly and tries again.
      let nextTry = Deadline(milliseconds: Self.lockRetryMilliseconds)
      nextTry.wait(orFor: [signals.pollEntry])
    }
  }

  // MARK: Reading

  /// The entry for `poll` that is ready when there is input to read.
  var pollEntry: pollfd {
    pollfd(descriptor, for: POLLIN)
  }

  /// Reads as much of a line as has been typed.
  func read(into line: TypedLine) -> LineReadResult {
    // The kernel keeps a background job from its own terminal only. What is typed now is meant for the shell.
    if otherProcess != nil, !isForeground { return .endOfInput }
    return readAvailable(from: descriptor, into: line)
  }

  /// Whether anything has been typed and not yet read. The answer is yes if that cannot be found out.
  ///
  /// Line mode hides an unfinished line, so this turns line mode off for a moment.
  func hasUnreadInput() -> Bool {
    guard let lineModes = modes else { return true }
    var byteModes = lineModes
    byteModes.c_lflag &= ~tcflag_t(ICANON)
    withUnsafeMutableBytes(of: &byteModes.c_cc) { controlCharacters in
      // One byte is enough to make the terminal readable.
      controlCharacters[Int(VMIN)] = 1
    }
    guard setModes(byteModes) else { return true }
    defer { setModes(lineModes) }

    var entry = pollEntry
    let readyCount = poll(&entry, 1, 0)
    return readyCount != 0
  }

  // MARK: Writing

  @discardableResult
  func show(line: Bytes) -> Bool {
    write(line + "\r\n".utf8)
  }

  /// Writes all of `text`.
  ///
  /// - Returns: False if the write fails, or if the terminal's output stays stopped.
  @discardableResult
  func write(_ text: Bytes) -> Bool {
    let deadline = Deadline(seconds: Self.writeTimeoutSeconds)
    var rest = text[...]
    while !rest.isEmpty {
      let count = rest.withUnsafeBytes { buffer in
        CFingerKeyPAMModule.write(descriptor, buffer.baseAddress, buffer.count)
      }
      if count > 0 {
        rest = rest.dropFirst(count)
        continue
      }
      guard lastErrorIsTemporary else { return false }
      if deadline.hasPassed { return false }
      deadline.wait(orFor: [pollfd(descriptor, for: POLLOUT)])
    }
    return true
  }

  // MARK: Modes

  private var isForeground: Bool {
    guard let otherProcess else { return tcgetpgrp(descriptor) == getpgrp() }
    return ProcessStatus(pid: otherProcess)?.isForeground ?? false
  }

  /// Whether the shell has taken the terminal back, and has set its own modes. That can happen after Ctrl-C or Ctrl-Z,
  /// because the shell does not wait for a host that works for another process.
  private var shellHasSetModes: Bool {
    guard otherProcess != nil else { return false }
    guard let modes, let savedModes else { return false }
    return modes.c_lflag != savedModes.c_lflag & ~Self.echoFlags
  }

  private var isEchoOff: Bool {
    guard let modes else { return false }
    return modes.c_lflag & tcflag_t(ECHO) == 0
  }

  private var modes: termios? {
    var modes = termios()
    guard tcgetattr(descriptor, &modes) == 0 else { return nil }
    return modes
  }

  @discardableResult
  private func setModes(_ modes: termios) -> Bool {
    var modes = modes
    return tcsetattr(descriptor, TCSANOW, &modes) == 0
  }
}
