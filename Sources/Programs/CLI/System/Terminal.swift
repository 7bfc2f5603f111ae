import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// A terminal on which the user is asked questions.
@EventLoop
struct Terminal {
  /// The process's own terminal, even if its input and output are redirected.
  static let controlling: Terminal? = {
    let number = open("/dev/tty", O_RDWR | O_CLOEXEC | O_NOCTTY)
    guard number >= 0 else { return nil }
    return Terminal(descriptor: Descriptor(number: number))
  }()

  /// The kernel silently drops what is typed after 4095 bytes, so a line of that length may be incomplete.
  static let longestLine: Int = 4094
  /// The most that the kernel returns for one line, with its newline.
  private static let lineBufferSize: Int = 4096

  let descriptor: Descriptor

  // MARK: Modes

  var modes: termios? {
    var modes = termios()
    guard tcgetattr(descriptor.number, &modes) == 0 else { return nil }
    return modes
  }

  /// The modes, if this process is in the foreground. A background job would see the shell's modes.
  var foregroundModes: termios? {
    guard tcgetpgrp(descriptor.number) == getpgrp() else { return nil }
    return modes
  }

  /// Restores the modes after a child has ended.
  ///
  /// A child that is ended at its password prompt leaves echo off, and may leave part of a password unread.
  func recover(to usualModes: termios) {
    guard let currentModes = foregroundModes else { return }
    if currentModes.c_lflag == usualModes.c_lflag { return }
    discardInput()
    setModes(usualModes)
  }

  private func setModes(_ modes: termios) {
    var modes = modes
    tcsetattr(descriptor.number, TCSANOW, &modes)
  }

  /// Drops what has been typed and not read, so that no part of a secret reaches the shell.
  private func discardInput() {
    tcflush(descriptor.number, TCIFLUSH)
  }

  // MARK: Questions

  /// Asks until the answer is yes or no. Enter alone gives the default, and Ctrl-D means no.
  func ask(_ question: String, byDefault defaultAnswer: Bool) async throws -> Bool {
    var choices = CommandMessage.choicesWithNoAsDefault
    if defaultAnswer {
      choices = CommandMessage.choicesWithYesAsDefault
    }
    while true {
      try descriptor.write("\(question) \(choices.text) ")
      guard let answer = try await readAnswer() else {
        try descriptor.write("\n")
        return false
      }
      if answer.isEmpty { return defaultAnswer }
      // No comes first, in case a translation gives an English yes another meaning.
      if Self.words(of: CommandMessage.answersForNo).contains(answer) { return false }
      if Self.words(of: CommandMessage.answersForYes).contains(answer) { return true }
    }
  }

  /// The English answers work in every language.
  private static func words(of answers: Message) -> [String] {
    [answers.text, answers.english].flatMap { $0.lowercased().split(separator: " ") }.map(String.init)
  }

  /// Reads a line, in lower case and without white space. Returns nil at the end of the input.
  private func readAnswer() async throws(Refusal) -> String? {
    guard await descriptor.waitForInput() else { throw Refusal.stopped }
    var buffer = [UInt8](repeating: 0, count: Self.lineBufferSize)
    let count = read(descriptor.number, &buffer, Self.lineBufferSize)
    guard count > 0 else { return nil }
    let line = String(decoding: buffer.prefix(count), as: UTF8.self)
    return line.lowercased().filter { !$0.isWhitespace }
  }

  /// Reads one line with echo off.
  ///
  /// Returns nil if the line is longer than `limit`, or if `mustBeOnlyLine` is set and more was pasted after it.
  func readHidden(
    _ prompt: Message,
    limit: Int,
    mustBeOnlyLine: Bool = false
  ) async throws -> Secret? {
    // A background job is stopped here, before it could mistake the shell's modes for the usual ones.
    tcdrain(descriptor.number)
    guard let usualModes = modes else {
      throw CommandFailure(CommandMessage.cannotHideInput)
    }
    var hiddenModes = usualModes
    hiddenModes.c_lflag &= ~tcflag_t(ECHO | ECHONL)
    hiddenModes.c_lflag |= tcflag_t(ICANON)

    func showPrompt() {
      setModes(hiddenModes)
      try? descriptor.write(prompt.text + " ")
    }
    let suspension = Suspension(
      before: { setModes(usualModes) },
      after: showPrompt)
    showPrompt()
    defer {
      suspension.end()
      discardInput()
      setModes(usualModes)
      // After Ctrl-C, the report of the failure ends the line.
      if !Task.isCancelled {
        try? descriptor.write("\n")
      }
    }

    let line = try await descriptor.read(upTo: .newline, limit: limit)
    guard mustBeOnlyLine else { return line }
    // In line mode, the terminal would not report a last line that has no newline.
    var characterModes = hiddenModes
    characterModes.c_lflag &= ~tcflag_t(ICANON)
    setModes(characterModes)
    if descriptor.hasInput { return nil }
    return line
  }
}
