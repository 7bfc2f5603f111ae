// The part of a setup that goes through pam-auth-update.
extension SetupPlanner {
  /// Returns the files with our profiles enabled. They are unchanged where pam-auth-update is missing or declines,
  /// which it does after an edit by hand.
  func addingProfiles(_ profiles: [String: FileImage], to original: Files) throws(SetupError) -> Files {
    guard let update = machine.update, machine.authselect == nil else { return original }
    // An administrator has added the lines by hand.
    if configuration(of: original).hasOurLines { return original }
    let sharedStacks = original.keys.filter(PamAuthUpdateFiles.isSharedStack)
    guard sharedStacks.allSatisfy({ machine.owner(ofFileAt: $0, in: original) == .administrator }) else {
      return original
    }

    var files = original
    for (name, profile) in profiles {
      let path = PamAuthUpdateFiles.path(ofProfile: name)
      files[path] = FileImage(content: raisedAbovePasswords(profile, in: original).content)
    }
    let unwanted = Set(fingerprintProfiles(listedIn: original[PamAuthUpdateFiles.authStatePath]))
    var arguments = ["--disable"] + unwanted.union([PamAuthUpdateFiles.fprintdProfile]).sorted()
    arguments += ["--enable"] + PamAuthUpdateFiles.ourProfiles
    let updated = try update(files, arguments)

    // pam-auth-update exits with 0 when it declines, so only the files show whether it worked.
    guard configuration(of: updated).hasOurLines else { return original }
    let enabled = PamAuthUpdateFiles.profiles(in: updated[PamAuthUpdateFiles.authStatePath])
    guard PamAuthUpdateFiles.ourProfiles.allSatisfy(enabled.contains) else { return original }
    return updated
  }

  /// The installed profiles that a state file lists, and that name another fingerprint module.
  private func fingerprintProfiles(listedIn stateFile: FileImage?) -> [String] {
    PamAuthUpdateFiles.profiles(in: stateFile).filter { name in
      PamAuthUpdateFiles.profile(current[PamAuthUpdateFiles.path(ofProfile: name)]) { module in
        if machine.fingerprintModules.contains(module) { return true }
        return RuleRole(module: module, arguments: []) == .otherFingerprint
      }
    }
  }

  /// A password module above the finger line, such as pam_krb5 at priority 704, would ask before the finger is offered.
  private func raisedAbovePasswords(_ profile: FileImage, in files: Files) -> FileImage {
    guard let priority = Self.primaryPriority(of: profile) else { return profile }
    let enabled = PamAuthUpdateFiles.profiles(in: files[PamAuthUpdateFiles.authStatePath])
    let passwordProfiles = enabled.compactMap { files[PamAuthUpdateFiles.path(ofProfile: $0)] }.filter { file in
      PamAuthUpdateFiles.profile(file, names: RuleRole.passwordModules.contains)
    }
    guard let highest = passwordProfiles.compactMap(Self.primaryPriority).max(), highest >= priority else {
      return profile
    }
    let lines = profile.content.lines.map { line in
      line.replacingFirst("Priority: \(priority)", with: "Priority: \(highest + 1)") ?? line
    }
    return profile.with(lines: lines)
  }

  /// The priority of a profile among those whose success replaces the password.
  private static func primaryPriority(of profile: FileImage) -> Int? {
    guard profile.values(ofField: "Auth-Type").contains("Primary") else { return nil }
    guard let text = profile.values(ofField: "Priority").first, let priority = Int32(text) else { return nil }
    return Int(priority)
  }
}
