import FingerKeyCore
import FingerKeySettings

extension SetupPlanner {
  /// Plans how to undo the setup. It cannot fail, because removing the package depends on it.
  package func undo() -> SetupPlan {
    let files = filesAfterUndo()
    return SetupPlan(on: machine, to: files, original: files, selection: selectionOfBaseProfile)
  }

  /// The files without the setup.
  ///
  /// A file that nobody has edited since the setup gets its old bytes back. The other files keep their edits, and
  /// lose only our lines.
  func filesAfterUndo() -> Files {
    var files = machine.authselect?.selectingBase(in: current) ?? current
    let record = files.removeValue(forKey: SetupRecord.path)
    let recorded = usableChanges(in: record)
    let restorable = restorableChanges(among: recorded ?? [])
    let profilePaths = PamAuthUpdateFiles.ourProfiles.map(PamAuthUpdateFiles.path(ofProfile:))
    let hasOurProfiles = profilePaths.contains { files[$0] != nil }

    // Files have to be edited if the record is missing or damaged, or if some of them cannot be restored from it.
    var edited = recorded?.filter { !restorable.contains($0) } ?? []
    let needsUpdate = recorded == nil || edited.contains { PamAuthUpdateFiles.isManaged($0.path) }
    if hasOurProfiles, needsUpdate {
      files = removingOurProfiles(from: files, recorded: recorded ?? [])
      edited.removeAll { PamAuthUpdateFiles.isManaged($0.path) }
    }
    for change in restorable {
      files[change.path] = change.before
    }
    for change in edited {
      files = reverting(change, in: files)
    }
    if recorded == nil {
      files = removingUnrecordedLines(from: files, setupHasRun: record != nil || hasOurProfiles)
    }

    for path in profilePaths {
      files[path] = nil
    }
    if let settings = files[SettingsLine.path], isEditable(SettingsLine.path, in: files) {
      files[SettingsLine.path] = AdoptedServices.removed(from: settings)
    }
    return files
  }

  func isEditable(_ path: String, in files: Files) -> Bool {
    machine.owner(ofFileAt: path, in: files) == .administrator
  }

  /// Reads the recorded changes to files that setup may write.
  ///
  /// - Returns: The changes, or nil if the record is missing or damaged.
  private func usableChanges(in record: FileImage?) -> [FileChange]? {
    guard let record else { return nil }
    guard let changes = SetupRecord.changes(in: record) else { return nil }
    let unreadablePaths = machine.unreadable.map(\.path)
    return changes.filter { Self.mayWrite($0.path) && !unreadablePaths.contains($0.path) }
  }

  private static func mayWrite(_ path: String) -> Bool {
    if path == SettingsLine.path { return true }
    guard PamAuthUpdateFiles.folders.contains(path.folder) else { return false }
    // A name such as `..` would lead out of the folder.
    return path.lastComponent.isPathComponent
  }

  /// The changes whose files can get their old bytes back.
  private func restorableChanges(among recorded: [FileChange]) -> [FileChange] {
    let profileWasUninstalled = Self.profilesDisabled(by: recorded).contains { !isInstalled(profile: $0) }

    return recorded.filter { change in
      // The old bytes would name a module that is gone.
      if profileWasUninstalled, PamAuthUpdateFiles.isManaged(change.path) { return false }
      // A file that is in neither of its recorded states has been edited since the setup.
      let file = current[change.path]
      return FileImage.isSameEntry(file, change.before) || FileImage.isSameEntry(file, change.after)
    }
  }

  /// The profiles of pam-auth-update that were in use before these changes, and not after them.
  static func profilesDisabled(by changes: [FileChange]) -> [String] {
    let change = changes.first { $0.path == PamAuthUpdateFiles.authStatePath }
    let remaining = PamAuthUpdateFiles.profiles(in: change?.after)
    return PamAuthUpdateFiles.profiles(in: change?.before).filter { !remaining.contains($0) }
  }

  func isInstalled(profile: String) -> Bool {
    current[PamAuthUpdateFiles.path(ofProfile: profile)] != nil
  }
}
