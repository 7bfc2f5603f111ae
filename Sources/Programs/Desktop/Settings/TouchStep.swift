import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording

/// Shows a request for a touch in the settings' own dialog, unless the system prompt shows it.
@GTKLoop
final class TouchStep {
  private let dialog: StepDialog
  private let heading: Message
  private var lines: TouchLines = TouchLines()
  private var hasBegun: Bool = false
  private var hasEnded: Bool = false

  init(in dialog: StepDialog, heading: Message) {
    self.dialog = dialog
    self.heading = heading
  }

  func show(_ progress: TouchProgress) {
    // Progress can arrive after the request has ended, or after the user has closed the dialog.
    if hasEnded { return }
    guard dialog.hasTask else { return }
    // The password step stays until the first progress, because the password may be wrong.
    if !hasBegun {
      hasBegun = true
      dialog.setStep(heading: heading, text: "", buttons: [dialog.makeCancelButton()])
    }
    lines.update(with: progress)
    dialog.setText(lines.instruction)
    dialog.setNote(lines.note, tone: lines.isWarning ? .warning : .quiet)
    dialog.isVisible = !progress.isOnDesktop
  }

  func end() {
    hasEnded = true
  }
}
