import FingerKeySettings

/// The changes that set PAM up or undo the setup. They are worked out in memory.
package struct SetupPlan: Sendable {
  /// The changes to make on the disk, in the order in which to make them.
  package let changes: [FileChange]
  /// What authselect has to select, if anything.
  package let selection: AuthselectSelection?
  package let before: PAMConfiguration
  package let after: PAMConfiguration
  /// The configuration without fingerkey.
  let original: PAMConfiguration
  /// The features of authselect, if it generates the shared stacks.
  let authselectFeatures: [String]?

  init(on machine: MachineState, to new: Files, original: Files, selection: AuthselectSelection?) {
    let allChanges = FileChange.all(from: machine.files, to: new)
    let recordChanges = allChanges.filter { $0.path == SetupRecord.path }
    let settingsChanges = allChanges.filter { $0.path == SettingsLine.path }
    let otherChanges = allChanges.filter { ![SetupRecord.path, SettingsLine.path].contains($0.path) }

    // The record is written first and deleted last, so that any state after a power cut can still be undone.
    // The settings come next, so that no adopted service is without its finger in between.
    let keepsRecord = new[SetupRecord.path] != nil
    if keepsRecord {
      changes = recordChanges + settingsChanges + otherChanges
    } else {
      changes = otherChanges + settingsChanges + recordChanges
    }
    self.selection = selection
    self.original = machine.configuration(of: original)
    before = machine.configuration(of: machine.files)
    after = machine.configuration(of: new)
    authselectFeatures = machine.authselect?.features
  }

  package var isEmpty: Bool {
    changes.isEmpty && selection == nil
  }

  /// Each PAM file that changes, and the settings. A file that hides a vendor's file is compared with that file.
  package var preview: [FilePreview] {
    var paths = Set(changes.map(\.path).filter { $0.folder == PAMConfiguration.localFolder })
    if selection != nil {
      paths.formUnion(AuthselectProfile.stackNames.map(PAMConfiguration.localPath))
    }
    var previews = paths.sorted().map { path in
      let name = path.lastComponent
      return FileChange(path: path, before: before.file(of: name), after: after.file(of: name)).preview
    }
    previews += changes.filter { $0.path == SettingsLine.path }.map(\.preview)
    return previews.filter { !$0.lines.isEmpty }
  }
}

extension FileChange {
  package var preview: FilePreview {
    let old = before?.content ?? []
    let new = after?.content ?? []
    return FilePreview(path: path, lines: FilePreview.differingLines(from: old, to: new))
  }
}
