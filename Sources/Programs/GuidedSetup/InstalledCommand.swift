import FingerKeySystem
import Glibc

/// Finds the `fingerkey` that the guided setup runs as root.
enum InstalledCommand {
  private static let packagedPath: String = "/usr/bin/fingerkey"

  /// The one beside the running program, which may have any prefix, unless someone but root could replace it.
  static var path: String {
    let neighbour = File.pathBesideOwnProgram("fingerkey")
    return isProtectedUpToTheRoot(neighbour) ? neighbour : packagedPath
  }

  private static func isProtectedUpToTheRoot(_ path: String) -> Bool {
    var partialPath = ""
    for name in path.split(separator: "/") {
      partialPath += "/" + name
      guard isProtected(partialPath) else { return false }
    }
    return true
  }

  /// A symbolic link fails too, because its mode lets everyone write.
  private static func isProtected(_ path: String) -> Bool {
    var status = stat()
    guard lstat(path, &status) == 0 else { return false }
    guard status.st_uid == 0 else { return false }
    return status.st_mode & (S_IWGRP | S_IWOTH) == 0
  }
}
