import FingerKeyCore

extension SetupPlanner {
  /// Plans how to undo the setup. It cannot fail, because removing the package depends on it.
  package func undo() -> SetupPlan {
    SetupPlan(from: current, to: filesAfterUndo(), settings: settings)
  }

  /// The files without the setup.
  ///
  /// A file that nobody has edited since the setup gets its old bytes back. The other files keep their edits, and
  /// lose only our lines.
  func filesAfterUndo() -> Files {
    var files = current
    let record = files.removeValue(forKey: SetupRecord.path)
    let profilePaths = PamAuthUpdateFiles.ourProfiles.map(PamAuthUpdateFiles.path(ofProfile:))
    let hasOurProfiles = profilePaths.contains { files[$0] != nil }
    // Setup has not run.
    if record == nil, !hasOurProfiles { return files }

    let recorded = Self.usableChanges(in: record)
    let hadFprintd = Self.hadFprintdProfile(before: recorded ?? [])
    let restorable = restorableChanges(among: recorded ?? [], hadFprintd: hadFprintd)

    // Files have to be edited if the record is missing or damaged, or if some of them cannot be restored from it.
    if restorable != recorded {
      if hasOurProfiles {
        files = removingOurLines(from: files, restoringFprintd: hadFprintd)
      }
      files = restoringFingerOnlyServices(in: files, recorded: recorded)
    }

    for change in restorable {
      files[change.path] = change.before
    }
    for path in profilePaths {
      files[path] = nil
    }
    return files
  }

  // MARK: Restoring files from the record

  /// Reads the recorded changes to files that setup may write.
  ///
  /// - Returns: The changes, or nil if the record is missing or damaged.
  private static func usableChanges(in record: FileImage?) -> [FileChange]? {
    guard let record else { return nil }
    guard let changes = SetupRecord.changes(in: record) else { return nil }
    return changes.filter { mayWrite($0.path) }
  }

  private static func mayWrite(_ path: String) -> Bool {
    guard PamAuthUpdateFiles.folders.contains(path.folder) else { return false }
    // A name such as `..` would lead out of the folder.
    return path.lastComponent.isPathComponent
  }

  /// Whether pam-auth-update used fprintd's profile before these changes.
  private static func hadFprintdProfile(before changes: [FileChange]) -> Bool {
    let change = changes.first { $0.path == PamAuthUpdateFiles.authStatePath }
    return PamAuthUpdateFiles.isListed(PamAuthUpdateFiles.fprintdProfile, in: change?.before)
  }

  /// The changes whose files can get their old bytes back.
  private func restorableChanges(among recorded: [FileChange], hadFprintd: Bool) -> [FileChange] {
    let fprintdPath = PamAuthUpdateFiles.path(ofProfile: PamAuthUpdateFiles.fprintdProfile)
    let fprintdWasUninstalled = hadFprintd && current[fprintdPath] == nil

    return recorded.filter { change in
      // The old bytes would name a module that is gone.
      if fprintdWasUninstalled, PamAuthUpdateFiles.isManaged(change.path) { return false }
      // A file that is in neither of its recorded states has been edited since the setup.
      let file = current[change.path]
      return file == change.before || file == change.after
    }
  }

  // MARK: Editing files that cannot be restored

  private func removingOurLines(from files: Files, restoringFprintd: Bool) -> Files {
    var result = removingOurProfiles(from: files, restoringFprintd: restoringFprintd) ?? files
    // The lines are still there if pam-auth-update declined.
    for (path, file) in result where PamAuthUpdateFiles.isSharedStack(path) {
      result[path] = file.removing(PAMRule.fingerkey)
    }
    return result
  }

  /// Removes our lines through pam-auth-update.
  ///
  /// - Returns: The new files, or nil if pam-auth-update is missing, fails, or would change who gets in.
  private func removingOurProfiles(from files: Files, restoringFprintd: Bool) -> Files? {
    guard let update else { return nil }
    var arguments = ["--remove"] + PamAuthUpdateFiles.ourProfiles
    if restoringFprintd {
      arguments += ["--enable", PamAuthUpdateFiles.fprintdProfile]
    }
    guard let updated = try? update(files, arguments) else { return nil }
    guard keepsPasswordSignIn(from: files, to: updated) else { return nil }
    return updated
  }

  /// Puts pam_fprintd back into the finger-only services that setup changed. Without a record, that is all of them.
  private func restoringFingerOnlyServices(in files: Files, recorded: [FileChange]?) -> Files {
    let configuration = configuration(of: files)
    let recordedPaths = recorded?.map(\.path)

    var result = files
    for service in configuration.fingerServices {
      guard configuration.mode(of: service) == .fingerOnly else { continue }
      let path = PAMConfiguration.localPath(of: service)
      if let recordedPaths, !recordedPaths.contains(path) { continue }
      guard let file = result[path] else { continue }
      result[path] = file.naming(PAMRule.fprintd, for: PAMRule.fingerkey)
    }
    return result
  }
}
