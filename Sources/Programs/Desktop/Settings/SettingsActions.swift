import FingerKey
import FingerKeyMessages
import FingerKeyWidgets

/// What the window's controls do. One action runs at a time, and shows its steps in one dialog.
///
/// This file has the steps that the actions share. The extensions have the actions.
@GTKLoop
final class SettingsActions {
  let dialog: StepDialog
  /// Is called when an action ends, in whatever way.
  var onChange: @GTKLoop () -> Void = {}

  init(over window: PageWindow) {
    dialog = StepDialog(over: window)
    dialog.onCancel = { [unowned self] in
      onChange()
    }
  }

  /// Loads the state again before the first step, so that the user does not agree to outdated facts.
  func begin(_ firstStep: @escaping @GTKLoop (SettingsModel) -> Void) {
    dialog.run { [self] in
      do throws(Refusal) {
        let model = try await SettingsModel.load()
        if let frozen = model.status.frozen {
          throw frozen
        }
        if !Task.isCancelled {
          firstStep(model)
        }
      } catch {
        fail(heading: SettingsWindowMessage.statusUnreadableTitle, text: error.message)
      }
    }
  }

  /// Ends an action that has succeeded.
  func finish() {
    closeUnlessCancelled()
    onChange()
  }

  /// Ends an action that has failed. With `retry`, the dialog offers another try.
  /// An action that the user has cancelled shows nothing more.
  func fail(heading: Message, text: String, retry: (@GTKLoop () -> Void)? = nil) {
    if !Task.isCancelled {
      dialog.showFailure(heading: heading, text: text, retry: retry)
    }
    onChange()
  }

  /// After a cancellation the dialog is closed already, or belongs to the next action.
  func closeUnlessCancelled() {
    if !Task.isCancelled {
      dialog.close()
    }
  }

  /// Asks whether to remove something, and runs `remove` if the user agrees. The keyboard starts at Cancel.
  func confirmRemoval(
    heading: Message,
    text: String,
    cards: [ListCard] = [],
    remove: @escaping @GTKLoop () async -> Void
  ) {
    let cancelButton = dialog.makeCancelButton()
    let removeButton = Button(SettingsDialogMessage.removeButton) { [dialog] in
      dialog.setStep(
        heading: heading,
        text: SettingsDialogMessage.removing.text,
        icon: Icon.trash,
        tone: .quiet,
        buttons: [dialog.makeCancelButton()])
      dialog.run(remove)
    }
    dialog.setStep(
      heading: heading,
      text: text,
      icon: Icon.trash,
      tone: .error,
      details: cards.makeWidgets(),
      spokenDetails: cards.spokenText,
      buttons: [cancelButton, removeButton.styled(.destructiveAction)],
      focus: cancelButton)
    dialog.present()
  }
}
