import FingerKeyMessages
import FingerKeySettings
import Glibc

/// Carries a plan out on the running machine.
package enum SetupInstaller {
  private static let writtenFolders: [String] =
    PamAuthUpdateFiles.folders + [AuthselectProfile.folder, SettingsLine.path.folder, SetupRecord.path.folder]

  /// An empty plan only cleans up after a run that was killed.
  package static func apply(_ plan: SetupPlan) throws(SetupError) {
    writtenFolders.forEach(FileTransaction.removeLeftovers)
    guard let selection = plan.selection else {
      try FileTransaction.apply(plan.changes)
      rmdir(AuthselectProfile.folder)
      return
    }
    if selection.profile == AuthselectProfile.id {
      try writeAndSelect(selection, of: plan)
    } else {
      try selectAndRemove(selection, of: plan)
    }
  }

  /// authselect gets our profile only after it has shown that it would generate what was simulated.
  private static func writeAndSelect(_ selection: AuthselectSelection, of plan: SetupPlan) throws(SetupError) {
    // Anyone may read a profile. `authselect current` needs that.
    for folder in [AuthselectProfile.folder.folder, AuthselectProfile.folder] where mkdir(folder, 0o755) == 0 {
      chmod(folder, 0o755)
    }
    defer { rmdir(AuthselectProfile.folder) }
    try FileTransaction.apply(plan.changes)
    do {
      try requirePlannedStacks(from: selection, of: plan)
      try Authselect.select(selection)
    } catch {
      try FileTransaction.apply(plan.changes.reversed().map(\.reversed))
      throw error
    }
  }

  /// If authselect fails, our profile stays, because it is still selected. Everything else is undone.
  private static func selectAndRemove(_ selection: AuthselectSelection, of plan: SetupPlan) throws(SetupError) {
    do {
      try Authselect.select(selection)
    } catch {
      try FileTransaction.apply(plan.changes.filter { $0.path.folder != AuthselectProfile.folder })
      guard case .failed(let cause) = error else { throw error }
      throw .profileStaysSelected(cause, command: selection.command)
    }
    try FileTransaction.apply(plan.changes)
    rmdir(AuthselectProfile.folder)
  }

  private static func requirePlannedStacks(from selection: AuthselectSelection, of plan: SetupPlan) throws(SetupError) {
    for (name, content) in try Authselect.stacks(of: selection) {
      guard let planned = plan.after.file(of: name) else { continue }
      guard planned.ruleTexts == FileImage(content: content).ruleTexts else {
        throw .failed(SetupMessage.authselectDiffers(name: name))
      }
    }
  }
}

extension FileImage {
  /// The rules without their spacing and comments.
  var ruleTexts: [String] {
    PAMRule.all(in: content, path: "").map(\.text)
  }
}
