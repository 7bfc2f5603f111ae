import FingerKeyMessages
import FingerKeySettings
import FingerKeySystem
import Glibc

/// Reads the PAM files of the running machine.
package enum Installation {
  /// Our profiles are installed here, where pam-auth-update does not see them.
  private static let shippedProfileFolder: String = "/usr/share/fingerkey/pam-configs"
  /// Real PAM files have a few kilobytes.
  private static let stackLimitInMebibytes: Int = 1

  /// Whether PAM uses the module. Without that, turning sign-in on changes no prompt.
  package static var isSetUp: Bool {
    var unreadable: [UnreadableFile] = []
    let files = stackFiles(unreadable: &unreadable)
    return PAMConfiguration(files: files, settings: settings).hasOurLines
  }

  /// Whether a new setup has nothing to do, as far as the stacks show. Only root can make the plan that is sure.
  package static var isSetupComplete: Bool {
    var unreadable: [UnreadableFile] = []
    return configuration(unreadable: &unreadable).isSetupComplete
  }

  /// Whether a service may not work as it should, even though a test with another one has passed.
  package static var needsAttention: Bool {
    var unreadable: [UnreadableFile] = []
    return configuration(unreadable: &unreadable).needsAttention
  }

  /// The lines of the settings file. There are none if it cannot be read, which the service reports.
  package static var settings: [SettingsLine] {
    guard let file = try? Disk.read(SettingsLine.path) else { return [] }
    return SettingsLine.all(in: file.content)
  }

  /// Reads the stacks, and the files that they include from other folders.
  ///
  /// - Parameter unreadable: Gets an error for each file or folder that cannot be read.
  package static func stackFiles(unreadable: inout [UnreadableFile]) -> Files {
    unreadable += PAMConfiguration.folders.compactMap(listingError)

    var files = Files()
    var pendingPaths = PAMConfiguration.folders.flatMap(Disk.paths)
    while let path = pendingPaths.popLast() {
      if files[path] != nil { continue }
      if path.isBackupName { continue }
      do {
        guard let file = try Disk.read(path, mebibytes: stackLimitInMebibytes) else { continue }
        files[path] = file
        pendingPaths += absoluteInclusions(in: file, at: path)
      } catch {
        unreadable.append(UnreadableFile(path: path, error: error))
      }
    }
    return files
  }

  /// Reads the stacks, and finds the forks of pam_fprintd in them.
  ///
  /// - Parameter unreadable: Gets an error for each file or folder that cannot be read.
  package static func configuration(unreadable: inout [UnreadableFile]) -> PAMConfiguration {
    let files = stackFiles(unreadable: &unreadable)
    let forks = fingerprintModules(in: Array(files.values))
    return PAMConfiguration(files: files, settings: settings, fingerprintModules: forks)
  }

  /// Reads everything that setup examines or changes. A file that cannot be read is only noted.
  package static func machineState() -> MachineState {
    var unreadable: [UnreadableFile] = []
    var files = stackFiles(unreadable: &unreadable)
    let stacks = Array(files.values)

    let folders = [PamAuthUpdateFiles.profileFolder, PamAuthUpdateFiles.stateFolder, AuthselectProfile.folder]
    let paths = folders.flatMap(Disk.paths) + [SettingsLine.path, SetupRecord.path]
    for path in paths where !path.isBackupName {
      do {
        files[path] = try Disk.read(path)
      } catch {
        unreadable.append(UnreadableFile(path: path, error: error))
      }
    }
    let authselect = Authselect.state(with: files)

    // An earlier setup has taken the forks out of the stacks, but a plan starts from the stacks without that setup.
    let recorded = files[SetupRecord.path].flatMap(SetupRecord.changes) ?? []
    let formerStacks = recorded.compactMap(\.before) + (authselect?.baseTemplates.values.map(\.self) ?? [])
    return MachineState(
      files: files,
      unreadable: unreadable,
      fingerprintModules: fingerprintModules(in: stacks + formerStacks),
      update: PamAuthUpdate.ifUsable,
      authselect: authselect)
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
  private static func listingError(of folder: String) -> UnreadableFile? {
    do {
      _ = try File(folder).entries()
      return nil
    } catch {
      if error.code == ENOENT { return nil }
      let message = SetupMessage.cannotRead(path: folder, error: error.description)
      return UnreadableFile(path: folder, error: .failed(message))
    }
  }

  private static func absoluteInclusions(in file: FileImage, at path: String) -> [String] {
    let rules = PAMRule.all(in: file.content, path: path)
    let targets = rules.filter(\.isInclusion).map(\.target)
    return targets.filter { $0.hasPrefix("/") }
  }
}

/// A file or folder that exists, but cannot be read.
package struct UnreadableFile: Sendable {
  let path: String
  package let error: SetupError
}
