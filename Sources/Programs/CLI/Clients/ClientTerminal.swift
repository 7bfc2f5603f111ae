import FingerKeySystem
import Glibc

/// The controlling terminal of a client. Nothing on it blocks.
final class ClientTerminal: Sendable {
  private static let consoleMajor: dev_t = 4
  private static let pseudoTerminalMajor: dev_t = 136

  let client: ClientProcess
  private let file: File
  private let device: dev_t

  /// Fails if the client has no terminal, or if that is not our own user's.
  init?(of client: ClientProcess) {
    guard let device = client.status?.terminal, let name = Self.name(ofDevice: device) else { return nil }
    // A container numbers its terminals by itself, so the name is looked up in the client's own /dev.
    let path = "root/dev/" + name
    guard let file = try? File(path, in: client.folder.descriptor, flags: O_RDWR | O_NOFOLLOW) else { return nil }
    guard let status = try? file.status() else { return nil }
    guard status.st_mode & S_IFMT == S_IFCHR, status.st_rdev == device else { return nil }
    guard status.st_uid == getuid() else { return nil }
    self.client = client
    self.file = file
    self.device = device
  }

  var descriptor: Descriptor { Descriptor(number: file.descriptor) }

  /// Writes a line that also ends properly in raw mode, as under a running ssh.
  func write(line: String) {
    write(line + "\r\n")
  }

  /// What a stopped terminal does not take is dropped.
  func write(_ text: String) {
    Glibc.write(file.descriptor, text, text.utf8.count)
  }

  var clientIsInForeground: Bool {
    guard let status = client.status else { return false }
    return status.terminal == device && status.isInForeground
  }

  /// Whether a process has this terminal as its standard input.
  func isInput(of process: ClientProcess) -> Bool {
    isOpen(as: STDIN_FILENO, in: process)
  }

  /// Whether a process has this terminal beyond its standard descriptors, as ssh does once its session runs.
  func isDuplicated(in process: ClientProcess) -> Bool {
    let names = try? File("fd", in: process.folder.descriptor, flags: O_DIRECTORY).entries()
    let numbers = (names ?? []).compactMap { CInt($0) }
    return numbers.contains { $0 > STDERR_FILENO && isOpen(as: $0, in: process) }
  }

  private func isOpen(as number: CInt, in process: ClientProcess) -> Bool {
    var status = stat()
    guard fstatat(process.folder.descriptor, "fd/\(number)", &status, 0) == 0 else { return false }
    return status.st_rdev == device
  }

  /// Swift does not import the macros `major` and `minor`, so this repeats their layout of a device number.
  private static func name(ofDevice device: dev_t) -> String? {
    let major = (device >> 8) & 0xFFF
    let minor = (device & 0xFF) | ((device >> 12) & 0xFFF00)
    switch major {
    case consoleMajor: return "tty\(minor)"
    case pseudoTerminalMajor: return "pts/\(minor)"
    default: return nil
    }
  }
}
