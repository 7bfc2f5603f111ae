import FingerKeySystem
import Glibc

extension LockerLaunch {
  private static let daemonize = LockerArguments.LockerOption(letter: "d", name: "daemonize")
  private static let config = LockerArguments.LockerOption(letter: "c", name: "config")
  private static let lockCommand = LockerArguments.LockerOption(letter: "L", name: "lock-command")
  /// Writes to the pipe that its first argument names, and then runs the other arguments.
  private static let reportingCommand: String = #"/bin/sh -c '[ -p "$0" ] && echo >>"$0"; exec "$@"'"#
  private static let keyFileEscapes: [Character: Character] = ["s": " ", "n": "\n", "t": "\t", "r": "\r"]

  /// gtklock tells of the lock only by running its lock command. Ours runs the user's own after it has reported.
  static func gtklock(_ givenArguments: LockerArguments, folders: ConfigFolders) throws(Errno) -> LockerLaunch {
    var arguments = givenArguments
    let isAskedToDetach = arguments.remove(daemonize)
    let configPath = arguments.value(of: config) ?? folders.gtklockConfig
    let usersCommand = arguments.value(of: lockCommand) ?? lockCommand(inFile: configPath) ?? ""

    // gtklock passes no descriptor on to the command, so the command opens ours.
    let pipe = try Descriptor.pipe()
    let pipePath = "/proc/\(getpid())/fd/\(pipe.writing.number)"
    arguments.append(lockCommand, value: "\(reportingCommand) \(pipePath) \(usersCommand)")
    return LockerLaunch(
      arguments: arguments.words,
      evidence: .pipe(reading: pipe.reading),
      returnsOnceLocked: isAskedToDetach)
  }

  /// Reads the command from the group `[main]` of a key file in GLib's format.
  private static func lockCommand(inFile path: String?) -> String? {
    var command: String?
    var isInMainGroup = false
    for bytes in ConfigFolders.lines(ofFile: path) {
      let line = String(decoding: bytes, as: UTF8.self).withoutOuterSpace
      if line.hasPrefix("[") {
        isInMainGroup = line == "[main]"
      }
      guard isInMainGroup, let assignment = ConfigAssignment(line) else { continue }
      if assignment.name == lockCommand.name {
        command = withoutKeyFileEscapes(assignment.value)
      }
    }
    return command
  }

  private static func withoutKeyFileEscapes(_ value: String) -> String {
    var result = ""
    var rest = value[...]
    while let character = rest.popFirst() {
      if character == "\\", let escaped = rest.popFirst() {
        result.append(keyFileEscapes[escaped] ?? escaped)
      } else {
        result.append(character)
      }
    }
    return result
  }
}
