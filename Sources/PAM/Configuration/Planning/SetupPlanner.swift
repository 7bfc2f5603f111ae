import FingerKeySettings

/// Works out what setup changes, and what undoing it changes. It reads and writes no file itself.
package struct SetupPlanner {
  /// Runs pam-auth-update with the given arguments on a copy of the files, and returns the files as it left them.
  package typealias ProfileUpdate = (Files, [String]) throws(SetupError) -> Files

  let current: Files
  let settings: [SettingsLine]
  /// It is nil on a system without pam-auth-update.
  let update: ProfileUpdate?

  package init(files: Files, settings: [SettingsLine], update: ProfileUpdate?) {
    current = files
    self.settings = settings
    self.update = update
  }

  /// Plans the setup, or throws if its result would not be safe.
  ///
  /// The plan starts from the files as they would be after an undo. So a second run, or a run after an interrupted
  /// one, has the same result as a first run, and the record always leads back to a machine without fingerkey.
  ///
  /// - Parameter profiles: Our pam-auth-update profiles, by name.
  package func setup(profiles: [String: FileImage]) throws(SetupError) -> SetupPlan {
    guard configuration(of: current).hasPasswordService else {
      throw .missing(PAMConfiguration.localPath(of: PAMConfiguration.passwordCheckService))
    }

    let original = filesAfterUndo()
    var files = try addingOurLines(to: original, profiles: profiles)
    files = replacingFprintd(in: files)
    try checkSafety(of: files, original: original)

    let changes = FileChange.all(from: original, to: files)
    if changes.isEmpty {
      files[SetupRecord.path] = nil
    } else {
      files[SetupRecord.path] = SetupRecord.file(for: changes)
    }
    return SetupPlan(from: current, to: files, settings: settings)
  }

  func configuration(of files: Files) -> PAMConfiguration {
    PAMConfiguration(files: files, settings: settings)
  }

  /// Whether every sign-in without a touch has the same result with both sets of files.
  func keepsPasswordSignIn(from old: Files, to new: Files) -> Bool {
    let earlier = configuration(of: old)
    let later = configuration(of: new)
    return later.serviceWithChangedSignIn(since: earlier) == nil
  }

  private func checkSafety(of files: Files, original: Files) throws(SetupError) {
    let result = configuration(of: files)

    // Without a touch, the same people must get in as on a machine without fingerkey.
    if let service = result.serviceWithChangedSignIn(since: configuration(of: original)) {
      throw .changesPasswordSignIn(service: service)
    }
    // A touch must not skip a second factor or a lock-out check.
    let skippedChecks = result.skippedChecks
    guard skippedChecks.isEmpty else {
      throw .skipsChecks(skippedChecks)
    }
    // pam-auth-update also applies the pending changes of other packages, which setup must not make.
    if let service = result.serviceWithChangedAccountRules(since: configuration(of: current)) {
      throw .changesPasswordSignIn(service: service)
    }
  }

  private func addingOurLines(
    to original: Files,
    profiles: [String: FileImage]
  ) throws(SetupError) -> Files {
    // An administrator has added the lines by hand.
    if configuration(of: original).hasOurLines { return original }

    if let updated = try enablingProfiles(profiles, in: original) { return updated }

    // A stack that was edited by hand after an earlier setup still has the lines, and is kept as it is.
    if configuration(of: current).hasOurLines {
      var files = original
      for (path, file) in current where PamAuthUpdateFiles.isManaged(path) {
        files[path] = file
      }
      return files
    }

    if update == nil { throw .noPamAuthUpdate }
    throw .locallyEdited
  }

  /// Adds our lines through pam-auth-update.
  ///
  /// - Returns: The new files, or nil if pam-auth-update is missing or declines.
  private func enablingProfiles(
    _ profiles: [String: FileImage],
    in original: Files
  ) throws(SetupError) -> Files? {
    guard let update else { return nil }

    var files = original
    for (name, profile) in profiles {
      let path = PamAuthUpdateFiles.path(ofProfile: name)
      files[path] = FileImage(content: profile.content)
    }
    var arguments = ["--disable", PamAuthUpdateFiles.fprintdProfile]
    arguments += ["--enable"] + PamAuthUpdateFiles.ourProfiles
    let updated = try update(files, arguments)

    // pam-auth-update exits with 0 when it declines, so only the files show whether it worked.
    guard configuration(of: updated).hasOurLines else { return nil }
    let authState = updated[PamAuthUpdateFiles.authStatePath]
    for profile in PamAuthUpdateFiles.ourProfiles {
      guard PamAuthUpdateFiles.isListed(profile, in: authState) else { return nil }
    }
    return updated
  }

  /// Puts fingerkey in the place of pam_fprintd in finger-only services, and removes pam_fprintd from the others.
  private func replacingFprintd(in original: Files) -> Files {
    var files = original
    for name in configuration(of: original).names {
      guard let changed = fileWithoutFprintd(for: name, in: files) else { continue }

      // A vendor's file is never edited. A changed copy in /etc/pam.d hides it.
      var candidate = files
      candidate[PAMConfiguration.localPath(of: name)] = changed

      // pam_fprintd stays where it is a second factor or the only check, because removing it would let others in.
      guard keepsPasswordSignIn(from: files, to: candidate) else { continue }
      files = candidate
    }
    return files
  }

  /// Returns the changed file of a service, or nil if the file does not name pam_fprintd.
  private func fileWithoutFprintd(for name: String, in files: Files) -> FileImage? {
    let configuration = configuration(of: files)
    guard let file = configuration.file(of: name) else { return nil }

    let changed: FileImage
    if configuration.mode(of: name) == .fingerOnly {
      changed = file.naming(PAMRule.fingerkey, for: PAMRule.fprintd)
    } else {
      changed = file.removing(PAMRule.fprintd)
    }
    if changed == file { return nil }
    return changed
  }
}
