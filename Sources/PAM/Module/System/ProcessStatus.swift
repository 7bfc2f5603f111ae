/// What /proc says about another process at one moment.
struct ProcessStatus {
  /// The files that are read here have a few hundred bytes before the last value that is used.
  private static let readLimit: Int = 4096
  private static let pseudoTerminalMajor: UInt32 = 136

  /// The first 15 bytes of the program's name. The process can choose it.
  let name: Bytes
  /// Whether the process is in the foreground job of its terminal.
  let isForeground: Bool
  /// The kernel's device number of the controlling terminal.
  private let terminalDevice: UInt32

  init?(pid: UInt32) {
    guard let stat = readStart(ofFile: "/proc/\(pid)/stat", limit: Self.readLimit) else { return nil }
    // The name is in brackets, and may contain brackets and spaces itself.
    guard let nameStart = stat.firstIndex(of: UInt8(ascii: "(")) else { return nil }
    guard let nameEnd = stat.lastIndex(of: UInt8(ascii: ")")), nameEnd > nameStart else { return nil }
    name = Bytes(stat[(nameStart + 1)..<nameEnd])

    // After the name come the state, the parent, the group, the session, the terminal and its foreground group.
    let fields = stat[(nameEnd + 1)...].split(separator: UInt8(ascii: " "))
    guard fields.count >= 6 else { return nil }
    let group = fields[2]
    let terminal = fields[4]
    let foregroundGroup = fields[5]
    isForeground = group.elementsEqual(foregroundGroup)
    terminalDevice = UInt32(decimal: terminal) ?? 0
  }

  /// The real uid of a process. For a setuid program, that is the user who started it.
  static func realUID(ofProcess pid: UInt32) -> UInt32? {
    guard let status = readStart(ofFile: "/proc/\(pid)/status", limit: readLimit) else { return nil }
    // The kernel escapes a line break in the program's name, so no name can look like this line.
    let lines = status.split(separator: UInt8(ascii: "\n"))
    guard let line = lines.first(where: { $0.starts(with: "Uid:".utf8) }) else { return nil }
    let fields = line.split(separator: UInt8(ascii: "\t"))
    guard fields.count >= 2 else { return nil }
    return UInt32(decimal: fields[1])
  }

  /// The path of the controlling terminal, if that is a pseudo-terminal.
  var pseudoTerminalPath: Bytes? {
    // Bits 8 to 19 hold the major number. The bits below and above them hold the minor number.
    let major = (terminalDevice >> 8) & 0xFFF
    let minor = (terminalDevice & 0xFF) | ((terminalDevice >> 20) << 8)
    guard major == Self.pseudoTerminalMajor else { return nil }
    return Bytes("/dev/pts/\(minor)".utf8)
  }
}
