import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording

/// Shows a request for a touch in the settings' own dialog, unless the system prompt shows it.
@GTKLoop
final class TouchStep {
  private let dialog: StepDialog
  private let heading: Message
  private let usePassword: (@GTKLoop () -> Void)?
  private var lines: TouchLines = TouchLines()
  private var hasBegun: Bool = false
  private var hasEnded: Bool = false

  /// With `usePassword`, the step has a button that ends it and calls that.
  init(in dialog: StepDialog, heading: Message, usePassword: (@GTKLoop () -> Void)? = nil) {
    self.dialog = dialog
    self.heading = heading
    self.usePassword = usePassword
  }

  func show(_ progress: TouchProgress) {
    // Progress can arrive after the request has ended, or after the user has closed the dialog.
    if hasEnded { return }
    guard dialog.hasTask else { return }
    // The password step stays until the first progress, because the password may be wrong.
    if !hasBegun {
      hasBegun = true
      dialog.setStep(heading: heading, text: "", buttons: makeButtons())
    }
    lines.update(with: progress)
    dialog.setText(lines.instruction)
    dialog.setNote(lines.note, tone: lines.isWarning ? .warning : .quiet)
    dialog.isVisible = !progress.isOnDesktop
  }

  func end() {
    hasEnded = true
  }

  private func makeButtons() -> [Button] {
    guard let usePassword else { return [dialog.makeCancelButton()] }
    let passwordButton = Button(PromptWindowMessage.usePasswordButton) { [self] in
      end()
      usePassword()
    }
    return [dialog.makeCancelButton(), passwordButton]
  }
}
