/// The files of Debian's pam-auth-update, which writes `/etc/pam.d/common-*` from the profiles of packages.
enum PamAuthUpdateFiles {
  static let ourProfiles: [String] = ["fingerkey", "fingerkey-after-password"]
  static let fprintdProfile: String = "fprintd"

  static let profileFolder: String = "/usr/share/pam-configs"
  /// Where pam-auth-update remembers what it wrote.
  static let stateFolder: String = "/var/lib/pam"
  /// The state file that lists the profiles in `common-auth`.
  static let authStatePath: String = stateFolder + "/auth"
  /// The state file that lists every profile that pam-auth-update has offered.
  static let seenPath: String = stateFolder + "/seen"

  /// Every folder in which setup changes files, apart from its own record.
  static let folders: [String] = [PAMConfiguration.localFolder, profileFolder, stateFolder]

  private static let sharedStacks: [String] = [
    "common-auth",
    "common-account",
    "common-password",
    "common-session",
    "common-session-noninteractive",
  ]

  static func path(ofProfile name: String) -> String {
    "\(profileFolder)/\(name)"
  }

  /// Whether pam-auth-update reads or writes this file.
  static func isManaged(_ path: String) -> Bool {
    if path.folder == profileFolder { return true }
    if path.folder == stateFolder { return true }
    return isSharedStack(path)
  }

  /// Whether this is one of the `common-*` files that pam-auth-update writes.
  static func isSharedStack(_ path: String) -> Bool {
    sharedStacks.contains { path == PAMConfiguration.localPath(of: $0) }
  }

  /// Whether a state file lists a profile as being in use.
  static func isListed(_ profile: String, in stateFile: FileImage?) -> Bool {
    guard let stateFile else { return false }
    let heading = "Module: \(profile)"
    return stateFile.content.lines.contains { $0.elementsEqual(heading.utf8) }
  }
}
