import FingerKey
import FingerKeyWidgets
import FingerKeyWording

/// Shows a touch in the settings' own dialog, for as long as the system prompt does not.
@GTKLoop
final class TouchStep {
  private let dialog: Dialog
  private let heading: String
  private var lines: TouchLines?
  private var isOver: Bool = false

  init(in dialog: Dialog, heading: String) { (self.dialog, self.heading) = (dialog, heading) }

  func show(_ progress: TouchProgress) {
    guard !isOver, dialog.isWorking else { return }
    if lines == nil { dialog.setStep(heading, "", buttons: [dialog.cancelButton()]) }
    var now = lines ?? TouchLines()
    now.take(progress)
    lines = now
    dialog.setText(now.instruction)
    dialog.setNote(now.note, tone: now.isWarning ? .warning : .quiet)
    dialog.isVisible = !progress.isOnDesktop
  }

  func end() { isOver = true }
}
