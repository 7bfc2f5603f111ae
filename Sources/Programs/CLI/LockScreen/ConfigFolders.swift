import FingerKeySystem

/// Where the lockers look for one user's configuration.
struct ConfigFolders {
  /// The most bytes of configuration that are read.
  static let sizeLimit: Int = 1024 * 1024
  private static let systemFolder: String = "/etc/xdg"

  /// Gives the value of one of the user's environment variables.
  let variable: (String) -> String?

  /// The folders of the user who runs this program.
  static var own: ConfigFolders {
    ConfigFolders(variable: environmentVariable)
  }

  var home: String? { variable("HOME") }

  var swaylockConfig: String? {
    let oldPlace = home.map { $0 + "/.swaylock/config" }
    let usualPlace = userFolder.map { $0 + "/swaylock/config" }
    return Self.firstFile(among: [oldPlace, usualPlace, "/etc/swaylock/config"])
  }

  var gtklockConfig: String? {
    Self.firstFile(named: "gtklock/config.ini", in: [userFolder] + sharedFolders)
  }

  var hyprlockConfig: String? {
    let folders = [userFolder, defaultUserFolder] + sharedFolders + [Self.systemFolder]
    return Self.firstFile(named: "hypr/hyprlock.conf", in: folders)
  }

  /// The lines of a file, without their newlines. There are none if it cannot be read or is too large.
  static func lines(ofFile path: String?) -> [[UInt8]] {
    guard let path else { return [] }
    return (try? lines(ofFile: path, limit: sizeLimit)) ?? []
  }

  static func lines(ofFile path: String, limit: Int) throws(Errno) -> [[UInt8]] {
    let content = try File(path).read(limit: limit)
    let bytes = content.withBytes { Array($0) }
    return bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).map(Array.init)
  }

  private var defaultUserFolder: String? {
    home.map { $0 + "/.config" }
  }

  private var userFolder: String? {
    variable("XDG_CONFIG_HOME") ?? defaultUserFolder
  }

  private var sharedFolders: [String?] {
    let list = variable("XDG_CONFIG_DIRS") ?? Self.systemFolder
    return list.split(separator: ":").map(String.init)
  }

  private static func firstFile(named name: String, in folders: [String?]) -> String? {
    firstFile(among: folders.compactMap(\.self).map { "\($0)/\(name)" })
  }

  private static func firstFile(among paths: [String?]) -> String? {
    paths.compactMap(\.self).first { File.exists(at: $0) }
  }
}
