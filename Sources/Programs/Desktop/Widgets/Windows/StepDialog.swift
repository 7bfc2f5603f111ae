internal import CFingerKeyAdwaita
import FingerKeyMessages

/// A small window that shows one step at a time.
/// From top to bottom, a step has an icon, a heading, a text, any details, a note and buttons.
package final class StepDialog: TopLevelWindow {
  private static let minimumWidth: CInt = 380
  /// Makes GTK take a size from the content.
  private static let naturalSize: CInt = -1

  /// Is called after Escape, the window manager or a cancel button has closed the dialog.
  package var onCancel: @GTKLoop () -> Void = {}

  /// The password field of the current step, if it has one.
  var passwordEntry: PasswordEntry?

  private var textLabel: Label = Label()
  private var noteLabel: Label = Label()
  private var spokenDetails: String = ""
  private var text: String = ""
  private var note: String = ""
  /// The control that had the keyboard focus when the step began.
  private var focusedControl: Widget?
  private var task: Task<Void, Never>?

  /// Creates a hidden dialog. With a parent, it is modal.
  package init(over parent: TopLevelWindow? = nil) {
    super.init(title: "")
    let isModal = parent != nil
    gtk_window_set_resizable(raw(), gFalse)
    gtk_window_set_transient_for(raw(), parent?.raw())
    gtk_window_set_modal(raw(), isModal.asGBoolean)
    addCloseShortcut("Escape")
    // GTK's own handler would destroy the window, which is used again.
    onSignal("close-request", stopsSignal: true) { [unowned self] in
      cancel()
    }
  }

  /// Replaces the step. A hidden dialog stays hidden.
  /// The keyboard starts at `focus`, or else at the last button.
  /// `spokenDetails` is what a screen reader must say of `details`, where the keyboard does not stop.
  package func setStep(
    heading: Message,
    text: String,
    icon: String = Icon.fingerprint,
    tone: Tone = .accent,
    details: [Widget] = [],
    spokenDetails: String = "",
    buttons: [Button],
    focus: Widget? = nil
  ) {
    gtk_window_set_focus(raw(), nil)
    discardPasswordEntry()
    textLabel = Label()
    noteLabel = Label()

    let headingLabel = Label(heading.text).styled(.title)
    var parts: [Widget] = [
      Icon(icon, size: 64).styled(tone.style),
      Box(column: [headingLabel, textLabel], spacing: 8),
    ]
    parts += details
    parts.append(noteLabel)
    parts.append(Box(row: buttons, spacing: 12))
    setContent(parts, title: heading.text)

    focusedControl = focus ?? buttons.last
    focusedControl?.focus()
    self.spokenDetails = spokenDetails
    note = ""
    setText(text)
  }

  package func setText(_ newText: String) {
    textLabel.setText(newText)
    text = newText
    updateScreenReader()
  }

  package func setNote(_ newNote: String, tone: Tone) {
    noteLabel.setText(newNote)
    noteLabel.setTone(tone)
    note = newNote
    updateScreenReader()
  }

  /// Shows a step that reports a failure. With `retry`, it offers another try.
  package func showFailure(heading: Message, text: String, retry: (@GTKLoop () -> Void)? = nil) {
    var buttons = [makeCancelButton(WindowMessage.closeButton)]
    if let retry {
      let retryButton = Button(WindowMessage.tryAgainButton, action: retry)
      buttons.append(retryButton.styled(.suggestedAction))
    }
    setStep(
      heading: heading,
      text: text,
      icon: Icon.warning,
      tone: .warning,
      buttons: buttons)
    present()
  }

  /// Creates a button that closes the dialog and calls `onCancel`.
  package func makeCancelButton(_ title: Message = WindowMessage.cancelButton) -> Button {
    Button(title) { [unowned self] in
      cancel()
    }
  }

  /// Whether `run` was called since the dialog was last closed.
  package var hasTask: Bool {
    task != nil
  }

  /// Cancels the earlier work, and starts work that closing the dialog cancels.
  package func run(_ work: @escaping @GTKLoop () async -> Void) {
    task?.cancel()
    task = Task { await work() }
  }

  /// Hides the dialog, cancels its work, and wipes its password field.
  package func close() {
    task.take()?.cancel()
    discardPasswordEntry()
    isVisible = false
  }

  /// Loads the fonts, the icon and the renderer, so that showing the dialog later is quick.
  package func preload() {
    setStep(
      heading: WindowMessage.applicationName,
      text: WindowMessage.applicationName.text,
      buttons: [makeCancelButton()])
    gtk_widget_realize(raw())
  }

  private func cancel() {
    close()
    onCancel()
  }

  private func discardPasswordEntry() {
    passwordEntry.take()?.clear()
  }

  private func setContent(_ parts: [Widget], title: String) {
    let column = Box(column: parts, spacing: 16, margin: 24)
    gtk_widget_set_size_request(column.raw(), Self.minimumWidth, Self.naturalSize)
    // The dialog has no title bar. The handle lets the user drag it by its content.
    let handle = Widget(gtk_window_handle_new())
    gtk_window_handle_set_child(handle.raw(), column.raw())
    gtk_window_set_title(raw(), title)
    adw_window_set_content(raw(), handle.raw())
    gtk_window_set_default_size(raw(), Self.naturalSize, Self.naturalSize)
  }

  /// GTK 4.8 has no live regions, but a screen reader follows the description of the focused control.
  private func updateScreenReader() {
    let parts = [spokenDetails, text, note].filter { !$0.isEmpty }
    focusedControl?.setAccessibleDescription(parts.joined(separator: " "))
  }
}
