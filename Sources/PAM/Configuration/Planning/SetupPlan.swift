import FingerKeySettings

/// The changes that set PAM up or undo the setup. They are worked out in memory.
package struct SetupPlan: Sendable {
  /// The changes, in the order in which to make them.
  package let changes: [FileChange]
  package let before: PAMConfiguration
  package let after: PAMConfiguration

  init(from old: Files, to new: Files, settings: [SettingsLine]) {
    let allChanges = FileChange.all(from: old, to: new)
    let recordChanges = allChanges.filter { $0.path == SetupRecord.path }
    let otherChanges = allChanges.filter { $0.path != SetupRecord.path }

    // The record is written first and deleted last, so that any state after a power cut can still be undone.
    let keepsRecord = new[SetupRecord.path] != nil
    if keepsRecord {
      changes = recordChanges + otherChanges
    } else {
      changes = otherChanges + recordChanges
    }
    before = PAMConfiguration(files: old, settings: settings)
    after = PAMConfiguration(files: new, settings: settings)
  }

  /// Each PAM file that changes. A file that hides a vendor's file is compared with that file.
  package var preview: [FilePreview] {
    let pamChanges = changes.filter { $0.path.folder == PAMConfiguration.localFolder }
    return pamChanges.map { change in
      let name = change.path.lastComponent
      let oldContent = before.file(of: name)?.content ?? []
      let newContent = after.file(of: name)?.content ?? []
      let lines = FilePreview.differingLines(from: oldContent, to: newContent)
      return FilePreview(path: change.path, lines: lines)
    }
  }

  /// Whether the plan removes a rule that names pam_fprintd.
  package var removesFprintd: Bool {
    let oldRules = before.uses(of: PAMRule.fprintd)
    let newRules = after.uses(of: PAMRule.fprintd)
    return newRules.count < oldRules.count
  }

  /// The services that accept a finger through pam_fprintd before the changes, and accept none after them.
  package var servicesLosingTheFinger: [String] {
    before.signInServices.filter(losesFinger)
  }

  private func losesFinger(_ service: String) -> Bool {
    guard before.stack(of: service).usesFprintd else { return false }
    let newStack = after.stack(of: service)
    if newStack.usesFprintd { return false }
    // Our first line does nothing in a service without a mode.
    if after.mode(of: service) == nil { return true }
    return !newStack.offersFinger
  }
}
