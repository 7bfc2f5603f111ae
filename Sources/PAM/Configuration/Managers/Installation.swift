import FingerKeyCore
import FingerKeyMessages
import FingerKeySettings
import FingerKeySystem
import Glibc

/// Reads the PAM files of the running machine.
package enum Installation {
  /// Our profiles are installed here, where pam-auth-update does not see them.
  private static let shippedProfileFolder: String = "/usr/share/fingerkey/pam-configs"
  private static let libraryRoots: [String] = ["/usr/lib", "/usr/lib64", "/lib", "/lib64"]

  /// Whether PAM uses the module. Without that, turning sign-in on changes no prompt.
  package static var isSetUp: Bool {
    var unreadable: [SetupError] = []
    let files = stackFiles(unreadable: &unreadable)
    return PAMConfiguration(files: files, settings: settings).hasOurLines
  }

  /// The lines of the settings file. There are none if it cannot be read, which the service reports.
  package static var settings: [SettingsLine] {
    guard let file = try? Disk.read(SettingsLine.path) else { return [] }
    return SettingsLine.all(in: file.content)
  }

  // MARK: Stacks and profiles

  /// Reads the stacks, and the files that they include from other folders.
  ///
  /// - Parameter unreadable: Gets an error for each file or folder that cannot be read.
  package static func stackFiles(unreadable: inout [SetupError]) -> Files {
    unreadable += PAMConfiguration.folders.compactMap(listingError)

    var files = Files()
    var pendingPaths = PAMConfiguration.folders.flatMap(Disk.paths)
    while let path = pendingPaths.popLast() {
      if files[path] != nil { continue }
      if path.isBackupName { continue }
      do {
        guard let file = try Disk.read(path) else { continue }
        files[path] = file
        pendingPaths += absoluteInclusions(in: file, at: path)
      } catch {
        unreadable.append(error)
      }
    }
    return files
  }

  /// Reads every file that setup examines or changes.
  package static func setupFiles() throws(SetupError) -> Files {
    var unreadable: [SetupError] = []
    var files = stackFiles(unreadable: &unreadable)
    if let error = unreadable.first { throw error }

    var paths = Disk.paths(in: PamAuthUpdateFiles.profileFolder)
    paths += Disk.paths(in: PamAuthUpdateFiles.stateFolder)
    paths.append(SetupRecord.path)
    for path in paths where !path.isBackupName {
      files[path] = try Disk.read(path)
    }
    return files
  }

  /// Reads our pam-auth-update profiles, and returns them by name.
  package static func profiles() throws(SetupError) -> [String: FileImage] {
    var profiles: [String: FileImage] = [:]
    for name in PamAuthUpdateFiles.ourProfiles {
      let path = "\(shippedProfileFolder)/\(name)"
      guard let profile = try Disk.read(path) else { throw .missing(path) }
      profiles[name] = profile
    }
    return profiles
  }

  /// Says why a folder cannot be listed. A folder that does not exist is not an error.
  private static func listingError(of folder: String) -> SetupError? {
    do {
      _ = try File(folder).entries()
      return nil
    } catch {
      if error.code == ENOENT { return nil }
      return .failed(SetupMessage.cannotRead(path: folder, error: error.description))
    }
  }

  private static func absoluteInclusions(in file: FileImage, at path: String) -> [String] {
    let rules = PAMRule.all(in: file.content, path: path)
    let targets = rules.filter(\.isInclusion).map(\.target)
    return targets.filter { $0.hasPrefix("/") }
  }

  // MARK: The module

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
