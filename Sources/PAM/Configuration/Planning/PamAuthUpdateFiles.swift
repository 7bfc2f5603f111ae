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

  /// Every folder that pam-auth-update uses.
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

  /// The profiles that a state file lists as being in use.
  static func profiles(in stateFile: FileImage?) -> [String] {
    stateFile?.values(ofField: "Module") ?? []
  }

  /// Whether a profile names a module for which `isWanted` is true.
  static func profile(_ file: FileImage?, names isWanted: (String) -> Bool) -> Bool {
    let words = String(lossy: file?.content ?? []).split(whereSeparator: \.isWhitespace)
    return words.contains { $0.hasSuffix(".so") && isWanted(String($0).lastComponent) }
  }
}

extension FileImage {
  /// The values of the lines such as `Priority: 256` in a file of pam-auth-update.
  func values(ofField name: String) -> [String] {
    let prefix = name + ":"
    let fields = content.lines.filter { $0.starts(with: prefix.utf8) }
    return fields.map { line in
      String(lossy: line.dropFirst(prefix.utf8.count).drop { $0 <= UInt8(ascii: " ") })
    }
  }
}
