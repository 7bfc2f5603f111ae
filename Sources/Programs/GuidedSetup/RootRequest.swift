import FingerKey
import FingerKeySystem
import Glibc

/// The command line of the guided setup's only process that runs as root.
///
/// It names no user and no file. The finger is enrolled for the user whom sudo, pkexec or run0 reports.
package struct RootRequest: Equatable, Sendable {
  package enum Flag: String, CaseIterable, Sendable {
    /// A finger is enrolled after PAM has been changed.
    case enroll = "--enroll"
    /// The user has agreed in advance.
    case yes = "--yes"
    /// The process talks to the settings window in `RootReport`s, and not to a terminal.
    case window = "--window"
  }

  /// The exit code after a failure that the process has reported itself. sudo, pkexec and run0 do not use it.
  package static let failureExitCode: Int32 = 70

  private static let word: String = "setup-as-root"
  /// sudo, pkexec and run0 each drop or replace some of these, so they travel as arguments.
  private static let languageVariables: [String] = ["LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES"]

  package let flags: Set<Flag>
  private var language: [String: String] = [:]

  /// Creates a request in the language of this process.
  package init(flags: Set<Flag>) {
    self.flags = flags
    for name in Self.languageVariables {
      guard let value = environmentVariable(name), Self.isLocaleName(value) else { continue }
      language[name] = value
    }
  }

  /// Reads the arguments of `fingerkey`. It fails unless they are a request, and nothing else.
  package init?(arguments: [String]) {
    guard arguments.first == Self.word else { return nil }
    var flags: Set<Flag> = []
    for argument in arguments.dropFirst() {
      if let flag = Flag(rawValue: argument) {
        flags.insert(flag)
        continue
      }
      let parts = argument.split(separator: "=", maxSplits: 1).map(String.init)
      guard parts.count == 2 else { return nil }
      guard Self.languageVariables.contains(parts[0]) else { return nil }
      guard Self.isLocaleName(parts[1]) else { return nil }
      language[parts[0]] = parts[1]
    }
    self.flags = flags
  }

  /// What sudo, pkexec or run0 has to run.
  package func commandLine() throws(Refusal) -> [String] {
    let program = try InstalledCommand.path()
    let flagWords = Flag.allCases.filter(flags.contains).map(\.rawValue)
    let assignments = language.map { "\($0.key)=\($0.value)" }
    return [program, Self.word] + flagWords + assignments.sorted()
  }

  /// Puts the request's language into the environment. Call this before the locale is set.
  package func adoptLanguage() {
    for name in Self.languageVariables {
      if let value = language[name] {
        setenv(name, value, 1)
      } else {
        unsetenv(name)
      }
    }
  }

  /// A name with a slash would make the C library load a locale or a catalogue from any folder.
  private static func isLocaleName(_ text: String) -> Bool {
    text.allSatisfy { character in
      guard character.isASCII else { return false }
      return character.isLetter || character.isNumber || "_-.@:".contains(character)
    }
  }
}
