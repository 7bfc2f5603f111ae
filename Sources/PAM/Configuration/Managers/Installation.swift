import FingerKeyCore
import FingerKeySettings
import FingerKeySystem
import Glibc

/// The PAM files of the running machine.
package enum Installation {
  /// The stacks, and the files that they include from elsewhere. A file that cannot be read goes to `unreadable`.
  package static func stackFiles(unreadable: inout [SetupError]) -> Files {
    var files = Files()
    for folder in PAMConfiguration.folders {
      do { _ = try File(folder).entries() } catch {
        if error.code != ENOENT { unreadable.append(.failed("Cannot read \(folder): \(error)")) }
      }
    }
    var paths = PAMConfiguration.folders.flatMap { folder in Disk.names(in: folder).map { "\(folder)/\($0)" } }
    while let path = paths.popLast() {
      guard files[path] == nil, !path.hasSuffix("~") else { continue }
      do { files[path] = try Disk.read(path) } catch { unreadable.append(error) }
      paths += PAMRule.all(in: files[path]?.content ?? [], path: path).filter(\.isInclusion).map(\.target).filter {
        $0.hasPrefix("/")
      }
    }
    return files
  }

  /// Everything that setup looks at or changes.
  package static func setupFiles() throws(SetupError) -> Files {
    var unreadable: [SetupError] = []
    var files = stackFiles(unreadable: &unreadable)
    if let error = unreadable.first { throw error }
    let others = [Planner.profileFolder, Planner.stateFolder].flatMap { folder in
      Disk.names(in: folder).filter { !$0.hasSuffix("~") }.map { "\(folder)/\($0)" }
    }
    for path in others + [SetupRecord.path] { files[path] = try Disk.read(path) }
    return files
  }

  /// No lines if the settings cannot be read; the service reports that.
  package static var settings: [SettingsLine] {
    SettingsLine.all(in: (try? Disk.read(SettingsLine.path))?.content ?? [])
  }

  package static var hasModule: Bool { modulePath != nil }

  /// The module, if it is where libpam looks, which is beside its own modules.
  package static var modulePath: String? {
    let folders = ["/usr/lib", "/usr/lib64", "/lib", "/lib64"].flatMap { base in
      [base] + Disk.names(in: base).filter { $0.containsIgnoringCase("-linux-") }.map { "\(base)/\($0)" }
    }
    let found = folders.first { folder in
      ["pam_permit.so", PAMRule.fingerkey].allSatisfy { access("\(folder)/security/\($0)", F_OK) == 0 }
    }
    return found.map { "\($0)/security/\(PAMRule.fingerkey)" }
  }

  /// Our pam-auth-update profiles by name. They are installed where pam-auth-update does not see them.
  package static func profiles() throws(SetupError) -> [String: FileImage] {
    var profiles: [String: FileImage] = [:]
    for name in Planner.profileNames {
      let path = "/usr/share/fingerkey/pam-configs/" + name
      guard let profile = try Disk.read(path) else { throw .missing(path) }
      profiles[name] = profile
    }
    return profiles
  }

  /// Whether PAM uses the module. Without that, turning sign-in on changes no prompt.
  package static var isSetUp: Bool {
    var unreadable: [SetupError] = []
    return PAMConfiguration(files: stackFiles(unreadable: &unreadable), settings: settings).hasOurLines
  }
}
