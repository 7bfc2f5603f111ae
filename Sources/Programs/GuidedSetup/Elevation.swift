import FingerKeySystem
import Glibc

/// A program that runs another one as root, and asks for a password by itself. The raw value is its path.
package enum Elevation: String, Sendable {
  case sudo = "/usr/bin/sudo"
  case pkexec = "/usr/bin/pkexec"
  case run0 = "/usr/bin/run0"

  /// The groups to which distributions give sudo, and which polkit counts as administrators.
  private static let administratorGroups: [String] = ["sudo", "wheel", "admin"]

  /// Whether sudo is worth a password. sudo itself would ask first, and report a user who may not use it.
  package static var canUseSudo: Bool {
    sudo.isInstalled && isAdministrator
  }

  /// The installed program that asks through polkit.
  package static var throughPolkit: Elevation? {
    [Elevation.pkexec, .run0].first(where: \.isInstalled)
  }

  /// Whether this process is in a group of administrators.
  package static var isAdministrator: Bool {
    var groups = [gid_t](repeating: 0, count: Int(max(getgroups(0, nil), 0)))
    guard getgroups(CInt(groups.count), &groups) >= 0 else { return false }
    return administratorGroups.contains { name in
      guard let group = getgrnam(name) else { return false }
      return groups.contains(group.pointee.gr_gid)
    }
  }

  package var path: String { rawValue }

  private var isInstalled: Bool {
    File.exists(at: path)
  }
}
