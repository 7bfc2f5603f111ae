import FingerKey
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// Finds the `fingerkey` that the guided setup runs as root.
enum InstalledCommand {
  private static let packagedPath: String = "/usr/bin/fingerkey"

  /// The one beside the running program, which may have any prefix, or else the package's.
  ///
  /// It throws if neither is there and safe from being replaced by someone other than root.
  static func path() throws(Refusal) -> String {
    let neighbour = File.pathBesideOwnProgram("fingerkey")
    guard let path = [neighbour, packagedPath].first(where: isProtectedUpToTheRoot) else {
      throw Refusal(.notAllowed, GuidedSetupMessage.programIsUnprotected(path: neighbour))
    }
    return path
  }

  private static func isProtectedUpToTheRoot(_ path: String) -> Bool {
    var partialPath = ""
    // Bytes, because a slash and a combining mark after it are one `Character`.
    for name in path.utf8.split(separator: UInt8(ascii: "/")) {
      partialPath += "/" + String(decoding: name, as: UTF8.self)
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
