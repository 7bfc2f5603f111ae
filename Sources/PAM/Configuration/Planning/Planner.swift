import FingerKeyCore
import FingerKeySettings

/// Works out what setup and its undoing change. It touches no file.
package struct Planner {
  /// Runs pam-auth-update with these arguments on a copy of the files, and gives the files as it left them.
  package typealias Update = (Files, [String]) throws(SetupError) -> Files

  package static let profileNames: [String] = ["fingerkey", "fingerkey-after-password"]
  static let profileFolder: String = "/usr/share/pam-configs"
  /// Where pam-auth-update remembers what it wrote.
  static let stateFolder: String = "/var/lib/pam"
  private static let savedAuth: String = stateFolder + "/auth"

  private let current: Files
  private let settings: [SettingsLine]
  private let update: Update?

  /// `update` is nil on a system without pam-auth-update.
  package init(files: Files, settings: [SettingsLine], update: Update?) {
    (current, self.settings, self.update) = (files, settings, update)
  }

  /// Starts from the undone state. So a second run, or one after an interrupted run, ends where the first would
  /// have, and the record always leads back to a machine without fingerkey.
  package func setup(profiles: [String: FileImage]) throws(SetupError) -> Plan {
    guard stacks(current).hasPasswordService else { throw .missing("/etc/pam.d/fingerkey") }
    let original = undone()
    var files = try addingOurLines(to: original, profiles: profiles)
    replaceFprintd(in: &files)
    let result = stacks(files)
    guard result.skippedChecks.isEmpty else { throw .skipsChecks(result.skippedChecks) }
    if let service = result.serviceDecidingOtherwise(than: stacks(original))
      ?? result.serviceWithOtherAccountRules(than: stacks(current))
    {
      throw .changesPasswordSignIn(service: service)
    }
    let made = Change.all(from: original, to: files)
    files[SetupRecord.path] = made.isEmpty ? nil : SetupRecord.file(for: made)
    return Plan(from: current, to: files, settings: settings)
  }

  /// It cannot fail, because removing the package depends on it.
  package func undo() -> Plan { Plan(from: current, to: undone(), settings: settings) }

  private func addingOurLines(to original: Files, profiles: [String: FileImage]) throws(SetupError) -> Files {
    if stacks(original).hasOurLines { return original }  // An administrator has added them.
    var files = original
    for (name, profile) in profiles { files["\(Self.profileFolder)/\(name)"] = FileImage(content: profile.content) }
    if let updated = try update?(files, ["--disable", "fprintd", "--enable"] + Self.profileNames) {
      // pam-auth-update exits with 0 when it declines, so only its result tells.
      if stacks(updated).hasOurLines, Self.hasProfileLines(updated) { return updated }
    }
    // A stack that was edited by hand after an earlier setup still has the lines.
    guard stacks(current).hasOurLines else { throw update == nil ? .noPamAuthUpdate : .locallyEdited }
    return original.merging(current.filter { Self.isManaged($0.key) }) { $1 }
  }

  /// A vendor's file is never edited: a changed copy in /etc/pam.d hides it.
  private func replaceFprintd(in files: inout Files) {
    for name in stacks(files).names {
      let old = stacks(files)
      guard let file = old.file(of: name) else { continue }
      let isFingerOnly = old.mode(of: name) == .fingerOnly
      let changed = isFingerOnly ? file.naming(PAMRule.fingerkey, for: PAMRule.fprintd) : file.removing(PAMRule.fprintd)
      guard changed != file else { continue }
      let candidate = files.merging(["\(PAMConfiguration.localFolder)/\(name)": changed]) { $1 }
      // Where pam_fprintd is itself a second factor or the only check, taking it out would open the door.
      if stacks(candidate).serviceDecidingOtherwise(than: old) == nil { files = candidate }
    }
  }

  /// Files that nobody has touched since get their old bytes back. The others keep their edits, and lose only our lines.
  private func undone() -> Files {
    var files = current
    let record = files.removeValue(forKey: SetupRecord.path)
    let profiles = Self.profileNames.map { "\(Self.profileFolder)/\($0)" }
    guard record != nil || profiles.contains(where: { files[$0] != nil }) else { return files }
    let recorded = record.flatMap(SetupRecord.changes(in:))?.filter { Self.isOursToWrite($0.path) }
    let hadFprintd = Self.lists("fprintd", in: recorded?.first { $0.path == Self.savedAuth }?.before)
    // If its package has been removed since, the old bytes would name a module that is gone.
    let isStale = hadFprintd && files[Self.profileFolder + "/fprintd"] == nil
    let untouched = (recorded ?? []).filter {
      [$0.before, $0.after].contains(current[$0.path]) && !(isStale && Self.isManaged($0.path))
    }

    if untouched != recorded {
      if profiles.contains(where: { files[$0] != nil }) {
        files = removingOurLines(from: files, restoringFprintd: hadFprintd)
      }
      for service in stacks(files).fingerServices where stacks(files).mode(of: service) == .fingerOnly {
        let path = "\(PAMConfiguration.localFolder)/\(service)"
        guard recorded?.contains(where: { $0.path == path }) ?? true else { continue }
        files[path] = files[path]?.naming(PAMRule.fprintd, for: PAMRule.fingerkey)
      }
    }
    for change in untouched { files[change.path] = change.before }
    for path in profiles { files[path] = nil }
    return files
  }

  private func removingOurLines(from files: Files, restoringFprintd: Bool) -> Files {
    let arguments = ["--remove"] + Self.profileNames + (restoringFprintd ? ["--enable", "fprintd"] : [])
    var result = files
    if let updated = try? update?(files, arguments),
      stacks(updated).serviceDecidingOtherwise(than: stacks(files)) == nil
    {
      result = updated
    }
    // They are still there if pam-auth-update declined.
    for path in result.keys where path.hasPrefix(PAMConfiguration.localFolder + "/common-") && Self.isManaged(path) {
      result[path] = result[path]?.removing(PAMRule.fingerkey)
    }
    return result
  }

  private func stacks(_ files: Files) -> PAMConfiguration { PAMConfiguration(files: files, settings: settings) }

  /// Whether pam-auth-update reads or writes this file.
  static func isManaged(_ path: String) -> Bool {
    let types = ["auth", "account", "password", "session", "session-noninteractive"]
    return [profileFolder, stateFolder].contains(path.folder)
      || types.contains { path == "\(PAMConfiguration.localFolder)/common-\($0)" }
  }

  private static func isOursToWrite(_ path: String) -> Bool {
    [PAMConfiguration.localFolder, profileFolder, stateFolder].contains(path.folder)
      && path.lastComponent.isPathComponent
  }

  private static func hasProfileLines(_ files: Files) -> Bool {
    profileNames.allSatisfy { lists($0, in: files[savedAuth]) }
  }

  private static func lists(_ profile: String, in saved: FileImage?) -> Bool {
    saved?.content.lines.contains { $0.elementsEqual("Module: \(profile)".utf8) } ?? false
  }
}
