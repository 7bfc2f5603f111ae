import FingerKeySettings

/// Everything that setup knows about a machine.
package struct MachineState {
  /// Runs pam-auth-update with the given arguments on a copy of the files, and returns the files as it left them.
  typealias ProfileUpdate = (Files, [String]) throws(SetupError) -> Files

  /// The stacks, the files of the tools that write them, the settings, and setup's record.
  var files: Files
  var unreadable: [UnreadableFile] = []
  /// The modules that ask for a finger although their names do not say so.
  var fingerprintModules: Set<String> = []
  /// It is nil on a system without pam-auth-update.
  var update: ProfileUpdate?
  /// It is nil unless authselect generates the shared stacks.
  var authselect: AuthselectState?

  /// The stacks and settings among these files.
  func configuration(of files: Files) -> PAMConfiguration {
    let settings = SettingsLine.all(in: files[SettingsLine.path]?.content ?? [])
    return PAMConfiguration(files: files, settings: settings, fingerprintModules: fingerprintModules)
  }

  func owner(ofFileAt path: String, in files: Files) -> FileOwner {
    guard let file = files[path] else { return .administrator }
    // Setup writes nowhere else, so a file that is included from elsewhere stays as it is.
    guard path == SettingsLine.path || PAMConfiguration.folders.contains(path.folder) else { return .generator }
    return FileOwner(of: file, at: path, hasAuthselect: authselect != nil)
  }
}
