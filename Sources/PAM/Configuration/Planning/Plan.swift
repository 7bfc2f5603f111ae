import FingerKeyCore
import FingerKeySettings

/// The changes that set PAM up or undo that, worked out in memory.
package struct Plan: Sendable {
  /// In the order in which to make them.
  package let changes: [Change]
  package let before: PAMConfiguration
  package let after: PAMConfiguration

  /// The record comes first and goes last, so that whatever a power cut leaves can still be undone.
  init(from old: Files, to new: Files, settings: [SettingsLine]) {
    let all = Change.all(from: old, to: new)
    let (record, others) = (all.filter { $0.path == SetupRecord.path }, all.filter { $0.path != SetupRecord.path })
    changes = new[SetupRecord.path] == nil ? others + record : record + others
    before = PAMConfiguration(files: old, settings: settings)
    after = PAMConfiguration(files: new, settings: settings)
  }

  /// Each PAM file that changes, with the lines that go and come. A file that hides a vendor's is compared with that.
  package var preview: [(path: String, lines: [String])] {
    changes.filter { $0.path.folder == PAMConfiguration.localFolder }.map { change in
      let (old, new) = (before.file(of: change.path.lastComponent), after.file(of: change.path.lastComponent))
      return (change.path, Change.differingLines(from: old?.content ?? [], to: new?.content ?? []))
    }
  }

  /// Whether a rule that names pam_fprintd goes.
  package var takesFprintdOut: Bool { after.uses(of: PAMRule.fprintd).count < before.uses(of: PAMRule.fprintd).count }

  /// The services that took a finger through pam_fprintd, and will take none.
  package var servicesLosingTheFinger: [String] {
    before.signInServices.filter { service in
      let keepsIt = after.stack(of: service).rules.contains {
        $0.module == PAMRule.fprintd || ($0.offersFinger && after.mode(of: service) != nil)
      }
      return !keepsIt && before.stack(of: service).rules.contains { $0.module == PAMRule.fprintd }
    }
  }
}
