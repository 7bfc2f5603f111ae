import FingerKeyCore
import FingerKeySystem
import Glibc

/// Reads the file that identifies a Flatpak app.
///
/// Flatpak puts it at the root of the sandbox and of its bus proxy, where the app cannot change it.
enum FlatpakInfo {
  private static let fileName: String = ".flatpak-info"
  private static let sizeLimit: Int = 1 << 20
  private static let sectionHeaders: [Substring] = ["[Application]", "[Runtime]"]
  private static let namePrefix: String = "name="

  /// Finds the Flatpak id of a process.
  ///
  /// - Returns: The id, or nil if the process does not run in a Flatpak sandbox.
  /// - Throws: An error if the file may exist but gives no valid id.
  static func appID(of process: borrowing ProcessFolder) throws(Errno) -> AppID? {
    let root = try process.openRoot()

    let contents: Secret
    do {
      let file = try File(fileName, in: root.descriptor, flags: O_NOFOLLOW)
      contents = try file.read(limit: sizeLimit)
    } catch {
      // Only a missing file proves that there is no sandbox.
      if error.code == ENOENT { return nil }
      throw error
    }

    guard let name = appName(in: contents.revealText()) else { throw Errno(EBADMSG) }
    guard let app = try? AppID(validating: name) else { throw Errno(EBADMSG) }
    return app
  }

  /// The value of `name` in the first section that describes an app or a runtime.
  private static func appName(in text: String) -> String? {
    let lines = text.split(separator: "\n")
    guard let header = lines.firstIndex(where: sectionHeaders.contains) else { return nil }

    for line in lines[(header + 1)...] {
      // The next section begins.
      if line.hasPrefix("[") { return nil }
      if line.hasPrefix(namePrefix) {
        return String(line.dropFirst(namePrefix.count))
      }
    }
    return nil
  }
}
