import FingerKeyMessages
import FingerKeyWidgets
import Fprint

/// Shows the progress of an enrollment in the dialog.
@GTKLoop
final class EnrollmentStep {
  private let dialog: StepDialog
  private let finger: Finger
  private let reader: Reader
  private let bar: StageBar = StageBar()

  init(in dialog: StepDialog, finger: Finger, reader: Reader) {
    self.dialog = dialog
    self.finger = finger
    self.reader = reader
  }

  /// Replaces the dialog's step. The bar stays hidden until polkit has allowed the enrollment.
  func begin() {
    bar.withAccessibleName(SettingsDialogMessage.progressBar.text)
    bar.isVisible = false
    dialog.setStep(
      heading: SettingsDialogMessage.addFingerHeading,
      text: SettingsDialogMessage.waitingForPermission.text,
      details: [bar],
      buttons: [dialog.makeCancelButton()])
  }

  func show(_ progress: EnrollProgress) {
    // Progress can arrive after the dialog has moved on to another step.
    guard bar.isInWindow else { return }
    switch progress {
    case .retry(let hint):
      dialog.setNote(hint.message, tone: .warning)
    case .waiting(let done, let stages):
      bar.isVisible = true
      bar.fill(done, of: stages)
      if done == 0 {
        dialog.setText(reader.instruction(for: finger))
      } else {
        dialog.setText(reader.instructionToRepeat)
      }
      let note = SettingsDialogMessage.stagesDone(done: done, total: stages)
      dialog.setNote(note.text, tone: .quiet)
    }
  }
}
