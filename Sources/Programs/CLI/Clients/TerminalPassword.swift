import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// Reads the account password from a client's terminal, which is not the agent's own.
@EventLoop
struct TerminalPassword {
  private static let lineBufferSize: Int = 4096
  private static let controlC: UInt8 = 0x03
  private static let controlZ: UInt8 = 0x1A
  private static let lineMode: tcflag_t = tcflag_t(ICANON | ECHO)

  let terminal: ClientTerminal

  private var number: CInt { terminal.descriptor.number }
  private var modes: termios? { Terminal(descriptor: terminal.descriptor).modes }

  /// Whether what is typed would reach only us.
  var isSafe: Bool {
    guard terminal.clientIsInForeground else { return false }
    // An editor, a pager, a running ssh or another password prompt has changed the modes.
    guard let modes, modes.c_lflag & Self.lineMode == Self.lineMode else { return false }
    if hasBlockedReader { return false }
    return !mayBeReadByRestOfJob
  }

  /// Reads one line without echo. The result is nil if the user gives none.
  func read(prompt: Message, until deadline: Duration) async -> Secret? {
    guard let usualModes = modes else { return nil }
    var hiddenModes = Self.hidden(usualModes)
    tcflush(number, TCIFLUSH)
    guard tcsetattr(number, TCSANOW, &hiddenModes) == 0 else { return nil }
    terminal.write(prompt.text + " ")

    let line = await readLine(in: hiddenModes, until: deadline)
    restore(usualModes, from: hiddenModes)
    terminal.write(line: "")

    guard let line else { return nil }
    let ending = line.withBytes { $0.last }
    if ending == Self.controlC {
      interruptClientsJob()
    }
    guard ending == UInt8(ascii: "\n") else { return nil }
    return line.withBytes { Secret($0.dropLast()) }
  }

  /// Ctrl-C and Ctrl-Z end the line and send no signal. The shell would otherwise get the terminal in these modes.
  private static func hidden(_ usualModes: termios) -> termios {
    var modes = usualModes
    modes.c_lflag &= ~tcflag_t(ECHO | ECHONL | ISIG)
    modes.c_lflag |= tcflag_t(IEXTEN)
    withUnsafeMutableBytes(of: &modes.c_cc) { characters in
      characters[Int(VEOL)] = controlC
      characters[Int(VEOL2)] = controlZ
    }
    return modes
  }

  private func readLine(in hiddenModes: termios, until deadline: Duration) async -> Secret? {
    guard await terminal.descriptor.waitForInput(until: deadline) else { return nil }
    // The line may have been typed for the shell or for another program.
    guard terminal.clientIsInForeground, modes?.c_lflag == hiddenModes.c_lflag else { return nil }
    return Secret(capacity: Self.lineBufferSize) { Glibc.read(number, $0.baseAddress, $0.count) }
  }

  private func restore(_ usualModes: termios, from hiddenModes: termios) {
    // A program that has taken over the terminal has set the modes that it needs.
    guard modes?.c_lflag == hiddenModes.c_lflag else { return }
    // No part of a password may reach the shell.
    tcflush(number, TCIFLUSH)
    var modes = usualModes
    tcsetattr(number, TCSANOW, &modes)
  }

  /// Does what the terminal would have done for Ctrl-C.
  private func interruptClientsJob() {
    guard let status = terminal.client.status, status.isInForeground else { return }
    killpg(status.processGroup, SIGINT)
  }

  /// Linux lets one process at a time read a terminal. Even a read of no bytes fails while another one waits.
  private var hasBlockedReader: Bool {
    var nothing: UInt8 = 0
    return Glibc.read(number, &nothing, 0) != 0
  }

  /// These programs send what is typed to another machine, and leave the modes as they are.
  private var mayBeReadByRestOfJob: Bool {
    let client = terminal.client
    guard let job = client.status?.processGroup, let names = try? File("/proc").entries() else { return true }
    let waiting = [client.pid] + client.ancestors.map(\.pid)
    let members = names.compactMap { pid_t($0) }.filter { getpgid($0) == job }
    return members.compactMap(ClientProcess.init).contains { process in
      // The client, and an ssh that has started it for ProxyJump, read nothing until their sessions run.
      if waiting.contains(process.pid) { return process.isSSH && terminal.isDuplicated(in: process) }
      // Another fetch of a parallel git may ask for a user name at any moment.
      if process.isGitTransport { return true }
      return process.isSSH && terminal.isInput(of: process)
    }
  }
}
