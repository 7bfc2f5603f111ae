internal import CFingerKeyProcess
import FingerKeyCore
import FingerKeySystem

extension LockerLaunch {
  private static let daemonize = LockerArguments.LockerOption(letter: "f", name: "daemonize")
  private static let config = LockerArguments.LockerOption(letter: "C", name: "config")

  /// swaylock's `--ready-fd` is not used. It reports the lock before the handler for SIGUSR1 exists, and in that gap the
  /// signal would kill swaylock and leave a screen that nothing can unlock.
  static func swaylock(_ givenArguments: LockerArguments, folders: ConfigFolders) throws(Errno) -> LockerLaunch {
    var arguments = givenArguments
    let isAskedToDetach = arguments.remove(daemonize)

    let configLines = ConfigFolders.lines(ofFile: arguments.value(of: config) ?? folders.swaylockConfig)
    let keptLines = configLines.filter { !LockerArguments.isName(String(decoding: $0, as: UTF8.self), of: daemonize) }
    if keptLines.count == configLines.count {
      return LockerLaunch(arguments: arguments.words, returnsOnceLocked: isAskedToDetach)
    }

    // No argument can undo a line of the file, so swaylock gets a copy without that line.
    let copy = try fileInMemory(holding: Array(keptLines.joined(separator: "\n".utf8)))
    arguments.append(config, value: "/proc/self/fd/\(copy.number)")
    return LockerLaunch(arguments: arguments.words, returnsOnceLocked: true, passedDescriptor: copy)
  }

  private static func fileInMemory(holding bytes: [UInt8]) throws(Errno) -> Descriptor {
    let number = memfd_create("swaylock-config", 0)
    guard number >= 0 else { throw Errno() }
    let file = Descriptor(number: number)
    try file.write(Secret(bytes))
    return file
  }
}
