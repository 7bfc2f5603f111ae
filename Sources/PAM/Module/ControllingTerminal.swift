import CFingerKeyPAMModule

/// The host's controlling terminal. Writing here keeps the module out of a command's redirected output.
final class ControllingTerminal {
  enum Input { case line, nothingMore, end }

  private let descriptor: Int32
  private var lock: Int32?
  private var savedModes: termios?

  /// Nil without a terminal, and in a background job.
  init?() {
    guard let descriptor = openQuietly(Bytes("/dev/tty".utf8), O_RDWR) else { return nil }
    self.descriptor = descriptor
    guard isForeground else { return nil }
  }

  deinit { close(descriptor) }

  /// Whether `name`, as in `PAM_TTY`, is this process's controlling terminal.
  static func isControlling(_ name: Bytes) -> Bool {
    guard let device = openDevice(name) else { return false }
    defer { close(device) }
    return tcgetpgrp(device) >= 0  // It fails for any other terminal.
  }

  private static func openDevice(_ name: Bytes) -> Int32? {
    guard !name.isEmpty else { return nil }
    return openQuietly(name.starts(with: "/dev/".utf8) ? name : "/dev/".utf8 + name, O_RDONLY)
  }

  var readiness: pollfd { pollfd(descriptor, for: POLLIN) }

  private var isForeground: Bool { tcgetpgrp(descriptor) == getpgrp() }

  private var modes: termios? {
    var modes = termios()
    return tcgetattr(descriptor, &modes) == 0 ? modes : nil
  }

  /// Waits for its turn, then turns echo off. Line mode stays on, so the kernel goes on doing the editing.
  ///
  /// `name` is the terminal's own device: `/dev/tty` is one file for all terminals, so it cannot carry the lock.
  func beginPrompt(lockedThrough name: Bytes, signals: HeldSignals) -> Bool {
    lock = Self.openDevice(name)
    guard awaitTurn(signals), isForeground, var quiet = modes else { return false }
    savedModes = quiet
    quiet.c_lflag &= ~tcflag_t(ECHO | ECHONL)
    return set(quiet)
  }

  /// `discardingInput` keeps half a password from whatever reads the terminal next.
  func endPrompt(discardingInput: Bool) {
    if let savedModes {
      if discardingInput { tcflush(descriptor, TCIFLUSH) }
      set(savedModes)
    }
    if let lock { close(lock) }
    (savedModes, lock) = (nil, nil)
  }

  /// Reads byte by byte, so that what follows the line is left for the command.
  func read(into line: TypedLine) -> Input {
    var byte: UInt8 = 0
    defer { explicit_bzero(&byte, 1) }
    while true {
      switch CFingerKeyPAMModule.read(descriptor, &byte, 1) {
      case 1: if line.take(byte) { return .line }
      case 0: return .end
      default: return lastError == EAGAIN || lastError == EINTR ? .nothingMore : .end
      }
    }
  }

  /// Whether anything has been typed and not yet read. Line mode hides an unfinished line, so this leaves it briefly.
  /// When it cannot tell, it says yes.
  func holdsTypedText() -> Bool {
    guard let lineModes = modes else { return true }
    var byteModes = lineModes
    byteModes.c_lflag &= ~tcflag_t(ICANON)
    withUnsafeMutableBytes(of: &byteModes.c_cc) { $0[Int(VMIN)] = 1 }
    guard set(byteModes) else { return true }
    defer { set(lineModes) }
    var readiness = readiness
    return poll(&readiness, 1, 0) != 0
  }

  @discardableResult
  func show(line: Bytes) -> Bool { write(line + "\r\n".utf8) }

  /// Gives up on a terminal whose output stays stopped.
  @discardableResult
  func write(_ text: Bytes) -> Bool {
    let deadline = Deadline(seconds: 1)
    var rest = text[...]
    while !rest.isEmpty {
      let count = rest.withUnsafeBytes { CFingerKeyPAMModule.write(descriptor, $0.baseAddress, $0.count) }
      if count > 0 {
        rest = rest.dropFirst(count)
      } else {
        guard lastError == EAGAIN || lastError == EINTR, !deadline.hasPassed else { return false }
        deadline.wait(for: [pollfd(descriptor, for: POLLOUT)])
      }
    }
    return true
  }

  /// In `sudo a | sudo b` two prompts share the terminal. A holder that leaves echo on is no prompt, and is not
  /// waited for. flock cannot be polled, hence the short naps.
  private func awaitTurn(_ signals: HeldSignals) -> Bool {
    guard let lock else { return true }
    var deadline = Deadline(seconds: 1)
    while flock(lock, LOCK_EX | LOCK_NB) != 0, lastError == EWOULDBLOCK {
      if let modes, modes.c_lflag & tcflag_t(ECHO) == 0 { deadline = Deadline(seconds: 1) }
      guard !deadline.hasPassed, signals.request == nil else { return false }
      Deadline(seconds: 0, milliseconds: 20).wait(for: [signals.readiness])
    }
    return true
  }

  @discardableResult
  private func set(_ modes: termios) -> Bool {
    withUnsafePointer(to: modes) { tcsetattr(descriptor, TCSANOW, $0) == 0 }
  }
}
