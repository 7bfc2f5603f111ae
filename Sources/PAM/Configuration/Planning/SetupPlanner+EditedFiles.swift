import FingerKeySettings

// Undoing the setup in files that cannot get their old bytes back.
extension SetupPlanner {
  /// Removes our lines from the shared stacks, and enables the fingerprint profiles that setup has disabled.
  func removingOurProfiles(from files: Files, recorded: [FileChange]) -> Files {
    let formerProfiles = Self.profilesDisabled(by: recorded).filter(isInstalled)
    var stacks = configuration(of: updating(files, enabling: formerProfiles) ?? files)
    // The lines are still there if pam-auth-update declined.
    for path in files.keys where PamAuthUpdateFiles.isSharedStack(path) && isEditable(path, in: files) {
      stacks.removeRules(at: path, where: \.isFingerkey)
    }
    return stacks.files
  }

  /// Takes one recorded change out of a file that has been edited since.
  func reverting(_ change: FileChange, in files: Files) -> Files {
    let path = change.path
    guard path.folder == PAMConfiguration.localFolder, isEditable(path, in: files) else { return files }
    guard let file = files[path], let written = change.after else { return files }

    var withoutFile = files
    withoutFile[path] = nil
    let former = change.before ?? configuration(of: withoutFile).file(of: path.lastComponent)
    if let former, let reverted = file.reverting(changeFrom: former.content, to: written.content) {
      var result = files
      result[path] = reverted
      // A later jump may count our lines, and a later line may be a copy of one.
      let hadOurLines = former.content[...].firstIndex(ofText: PAMRule.fingerkey) != nil
      let isClean = hadOurLines || !configuration(of: result).rules(at: path).contains(where: \.isFingerkey)
      if isClean, keepsPasswordSignIn(from: files, to: result) { return result }
    }
    return removingOurLines(at: path, from: files)
  }

  /// Without a record, setup's lines are known by their arguments, and by their place in a finger-only service.
  func removingUnrecordedLines(from files: Files, setupHasRun: Bool) -> Files {
    let stacks = configuration(of: files)
    var paths = Set(files.keys.filter { stacks.rules(at: $0).contains(where: \.hasArgumentOfSetup) })
    if setupHasRun || !paths.isEmpty {
      for service in stacks.installedFingerServices where stacks.mode(of: service) == .fingerOnly {
        paths.formUnion(stacks.stack(of: service).rules.filter(\.isFingerkey).map(\.path))
      }
    }

    var result = files
    for path in paths.sorted() where path.folder == PAMConfiguration.localFolder && isEditable(path, in: files) {
      result = removingOurLines(at: path, from: result)
    }
    return result
  }

  /// Removes our lines from a file. Where the finger is the only check, pam_fprintd takes their place.
  private func removingOurLines(at path: String, from files: Files) -> Files {
    let stacks = configuration(of: files)
    var removed = stacks
    removed.removeRules(at: path, where: \.isFingerkey)

    let offersFinger = stacks.rules(at: path).contains { $0.offersFinger && $0.type == "auth" }
    let takesPassword = !stacks.ownStack(of: path.lastComponent).passwordModules.isEmpty
    let isFingerOnly = offersFinger && !takesPassword
    if !isFingerOnly, removed.serviceWithChangedSignIn(since: stacks) == nil { return removed.files }
    guard isFingerOnly else { return files }

    // After a `requisite` finger line, an `if-matched` line always succeeds. pam_fprintd would scan again there.
    var result = files
    result[path] = files[path]?.naming(PAMRule.permit, in: stacks.rules(at: path).filter { $0.role == .ifMatched })
    if !keepsPasswordSignIn(from: files, to: result) {
      result = files
    }
    result[path] = result[path]?.naming(PAMRule.fprintd, for: PAMRule.fingerkey)
    return result
  }

  /// Removes our profiles through pam-auth-update.
  ///
  /// - Returns: The new files, or nil if pam-auth-update is missing, fails, or would change who gets in.
  private func updating(_ files: Files, enabling profiles: [String]) -> Files? {
    guard let update = machine.update else { return nil }
    var arguments = ["--remove"] + PamAuthUpdateFiles.ourProfiles
    if !profiles.isEmpty {
      arguments += ["--enable"] + profiles
    }
    guard let updated = try? update(files, arguments) else { return nil }
    guard keepsPasswordSignIn(from: files, to: updated) else { return nil }
    return updated
  }
}

extension PAMRule {
  /// The lines of pam-auth-update's profiles have none of these arguments.
  fileprivate var hasArgumentOfSetup: Bool {
    [FingerkeyArgument.reportPassword, .ifMatched, .beforeChange].contains(where: isFingerkey(with:))
  }
}
