import FingerKeyCore
import FingerKeySystem
import Glibc

/// Where a person is asked things.
@EventLoop
struct Terminal {
  /// The process's own terminal, wherever its input and output have been sent.
  static let controlling: Terminal? = {
    let number = open("/dev/tty", O_RDWR | O_CLOEXEC | O_NOCTTY)
    return number < 0 ? nil : Terminal(descriptor: Descriptor(number: number))
  }()

  /// The kernel silently drops what is typed past 4095 bytes, so a line of that length may have been cut.
  static let longestLine: Int = 4094

  let descriptor: Descriptor

  var modes: termios? {
    var modes = termios()
    return tcgetattr(descriptor.number, &modes) == 0 ? modes : nil
  }

  /// In a background job the modes are the shell's own.
  var foregroundModes: termios? { tcgetpgrp(descriptor.number) == getpgrp() ? modes : nil }

  func set(_ modes: termios) { _ = withUnsafePointer(to: modes) { tcsetattr(descriptor.number, TCSANOW, $0) } }

  /// Drops what has been typed and not read, so that part of a secret does not reach the shell.
  func discardInput() { tcflush(descriptor.number, TCIFLUSH) }

  /// A child that is stopped at its password prompt leaves echo off, and perhaps half a password unread.
  func recover(to usual: termios) {
    guard let now = foregroundModes, now.c_lflag != usual.c_lflag else { return }
    discardInput()
    set(usual)
  }

  /// Asks until the answer is a yes or a no. Enter alone gives the default; Ctrl-D is a no.
  func ask(_ question: String, byDefault: Bool) async throws -> Bool {
    while true {
      try descriptor.write(question + (byDefault ? " [Y/n] " : " [y/N] "))
      guard await descriptor.waitForInput() else { throw Refusal.stopped }
      var line = [UInt8](repeating: 0, count: Self.longestLine + 2)
      let count = read(descriptor.number, &line, line.count)
      guard count > 0 else {
        try descriptor.write("\n")
        return false
      }
      switch String(decoding: line.prefix(count), as: UTF8.self).lowercased().filter({ !$0.isWhitespace }) {
      case "": return byDefault
      case "y", "yes": return true
      case "n", "no": return false
      default: continue
      }
    }
  }

  /// One line with echo off. Nil if it is longer than `limit`, or if it must be `alone` and more was pasted with it.
  func readHidden(_ prompt: String, limit: Int, alone: Bool = false) async throws -> Secret? {
    // A background job stops here, before it could take the shell's modes for the usual ones.
    tcdrain(descriptor.number)
    guard let usual = modes else { throw Failure("The terminal cannot hide what is typed; pipe it in instead.") }
    var hidden = usual
    hidden.c_lflag = hidden.c_lflag & ~tcflag_t(ECHO | ECHONL) | tcflag_t(ICANON)
    func begin() {
      set(hidden)
      try? descriptor.write(prompt)
    }
    let suspension = Suspension(before: { set(usual) }, after: begin)
    begin()
    defer {
      suspension.end()
      discardInput()
      set(usual)
      // After Ctrl-C the line is ended with the report.
      if !Task.isCancelled { try? descriptor.write("\n") }
    }
    let line = try await descriptor.read(upTo: .newline, limit: limit)
    guard alone else { return line }
    // Only outside line mode does the terminal tell of a last line that has no newline.
    var raw = hidden
    raw.c_lflag &= ~tcflag_t(ICANON)
    set(raw)
    return descriptor.isReady(for: POLLIN) ? nil : line
  }
}
