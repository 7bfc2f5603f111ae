// The part of a setup that goes through authselect.
extension SetupPlanner {
  /// Puts the links to authselect's stacks back, and adds a profile that generates their new content.
  func movingChangesToAuthselect(in files: Files, original: Files) throws(SetupError) -> Files {
    guard let authselect = machine.authselect else { return files }
    let changes = FileChange.all(from: original, to: files).filter { change in
      machine.owner(ofFileAt: change.path, in: original) == .authselect
    }
    if changes.isEmpty { return files }

    let profile = AuthselectProfile.files(
      basedOn: authselect.baseProfile,
      templates: authselect.baseTemplates,
      turning: configuration(of: original),
      into: configuration(of: files))
    guard let profile, authselect.baseProfile != AuthselectProfile.id else {
      throw .generatedFiles(.edits(changes.map(\.preview)))
    }

    var result = files.merging(profile) { _, new in new }
    for change in changes {
      guard let link = change.before, let edited = change.after else { continue }
      result[change.path] = FileImage(content: edited.content, mode: link.mode, link: link.link)
    }
    return result
  }

  /// The selection that makes authselect generate these files, or nil if it does so already.
  func selectionOfOurProfile(for files: Files) -> AuthselectSelection? {
    guard let authselect = machine.authselect, AuthselectProfile.base(in: files) != nil else { return nil }
    let isUpToDate = files.allSatisfy { path, file in
      if path.folder == AuthselectProfile.folder { return FileImage.isSameEntry(file, current[path]) }
      guard AuthselectProfile.generates(file, at: path) else { return true }
      return file.ruleTexts == current[path]?.ruleTexts
    }
    if authselect.profile == AuthselectProfile.id, isUpToDate { return nil }
    return AuthselectSelection(profile: AuthselectProfile.id, features: authselect.features)
  }

  /// The selection that takes our profile out of use, or nil if it is not in use.
  var selectionOfBaseProfile: AuthselectSelection? {
    guard let authselect = machine.authselect, AuthselectProfile.base(in: current) != nil else { return nil }
    // authselect may have been killed after it wrote a stack, and before it recorded the selection.
    let hasOurLines = current.contains { path, file in
      AuthselectProfile.generates(file, at: path) && file.content[...].firstIndex(ofText: PAMRule.fingerkey) != nil
    }
    guard authselect.profile == AuthselectProfile.id || hasOurLines else { return nil }
    return AuthselectSelection(profile: authselect.baseProfile, features: authselect.features)
  }
}
