import FingerKeyCore
import FingerKeySystem

// The PAM modules of the running machine.
extension Installation {
  private static let libraryRoots: [String] = ["/usr/lib", "/usr/lib64", "/lib", "/lib64"]
  /// A module that reaches a reader contains fprintd's name on the bus, or that of its library.
  private static let fingerprintMarks: [String] = ["net.reactivated.Fprint", "libfprint"]

  package static var hasModule: Bool {
    modulePath != nil
  }

  /// The path of our module, if it is where libpam looks. That is the folder with libpam's own modules.
  package static var modulePath: String? {
    for folder in libraryFolders {
      let libpamModule = "\(folder)/security/\(PAMRule.permit)"
      let ourModule = "\(folder)/security/\(PAMRule.fingerkey)"
      guard File.exists(at: libpamModule) else { continue }
      if File.exists(at: ourModule) { return ourModule }
    }
    return nil
  }

  /// The modules in these files that use a reader although their names do not say so.
  static func fingerprintModules(in files: [FileImage]) -> Set<String> {
    var targets: Set<String> = []
    for file in files {
      for rule in PAMRule.all(in: file.content, path: "") where rule.type == "auth" {
        if case .check = rule.role { targets.insert(rule.target) }
      }
    }
    let folders = libraryFolders.map { $0 + "/security" }.filter { File.exists(at: $0) }
    let found = targets.filter { target in
      let paths = target.hasPrefix("/") ? [target] : folders.map { "\($0)/\(target)" }
      guard let path = paths.first(where: { File.exists(at: $0) }) else { return false }
      return usesReader(path)
    }
    return Set(found.map(\.lastComponent))
  }

  private static func usesReader(_ modulePath: String) -> Bool {
    guard let module = try? Disk.read(modulePath) else { return false }
    return fingerprintMarks.contains { mark in
      module.content[...].firstIndex(ofText: mark) != nil
    }
  }

  /// The folders for libraries, including those for one architecture, such as `/usr/lib/x86_64-linux-gnu`.
  private static var libraryFolders: [String] {
    var folders: [String] = []
    for root in libraryRoots {
      folders.append(root)
      for name in Disk.names(in: root) where name.containsIgnoringCase("-linux-") {
        folders.append("\(root)/\(name)")
      }
    }
    return folders
  }
}
