internal import CFingerKeyAdwaita
import FingerKeyCore

/// A small window that shows one step at a time: an icon, a heading, a text, any details, a note, and buttons.
package final class Dialog: Window {
  /// Called after Escape, the window manager or `cancel` has closed it.
  package var onCancel: @GTKLoop () -> Void = {}

  private var text: Label = Label()
  private var note: Label = Label()
  private var spoken: (text: String, note: String) = ("", "")
  private var focused: Widget?
  private var entry: PasswordEntry?
  private var task: Task<Void, Never>?

  package init(over parent: Window? = nil) {
    super.init(title: "")
    gtk_window_set_resizable(raw(), 0)
    gtk_window_set_transient_for(raw(), parent?.raw())
    gtk_window_set_modal(raw(), (parent != nil).gboolean)
    closeOn("Escape")
    on("close-request", answer: true) { [unowned self] in cancel() }
  }

  /// Replaces the step, without showing a hidden window. The keyboard starts at `focus`, or at the last button.
  package func setStep(
    _ heading: String, _ text: String, icon: String = Icon.fingerprint, tone: Tone = .accent, details: [Widget] = [],
    buttons: [Button], focus: Widget? = nil
  ) {
    gtk_window_set_focus(raw(), nil)
    entry.take()?.clear()
    (self.text, note) = (Label(), Label())
    let words = Box(column: [Label(heading).styled("title-2"), self.text], spacing: 8)
    let top: [Widget] = [Icon(icon, size: 64).styled(tone.rawValue), words]
    let column = Box(column: top + details + [note, Box(row: buttons, spacing: 12)], spacing: 16, margin: 24)
    gtk_widget_set_size_request(column.raw(), 380, -1)
    let handle = Widget(gtk_window_handle_new())
    gtk_window_handle_set_child(handle.raw(), column.raw())
    gtk_window_set_title(raw(), heading)
    adw_window_set_content(raw(), handle.raw())
    gtk_window_set_default_size(raw(), -1, -1)
    focused = focus ?? buttons.last
    focused?.focus()
    spoken.note = ""
    setText(text)
  }

  package func setText(_ new: String) {
    text.setText(new)
    spoken.text = new
    speak()
  }

  package func setNote(_ new: String, tone: Tone) {
    note.setText(new)
    note.setTone(tone)
    spoken.note = new
    speak()
  }

  /// Shows a step that asks for the account password. `submit` gets it, and can refuse it with a sentence.
  package func askPassword(
    _ heading: String, _ text: String, details: [Widget] = [], action: String, cancel cancelTitle: String = "_Cancel",
    submit: @escaping @GTKLoop (Secret) async -> String?
  ) {
    let entry = PasswordEntry(name: "Account password")
    let send: @GTKLoop () -> Void = { [unowned self] in
      guard let entry = self.entry, entry.isEditable else { return }
      let password = entry.take()
      guard !password.isEmpty else { return entry.focus() }
      entry.isEditable = false
      setNote("Checking…", tone: .quiet)
      run {
        guard let complaint = await submit(password), self.entry === entry else { return }
        entry.isEditable = true
        entry.focus()
        self.setNote(complaint, tone: .error)
      }
    }
    entry.on("activate", send)
    let field = Box(column: [Label("Account password", isCentered: false).styled("heading"), entry], spacing: 6)
    let buttons = [cancelButton(cancelTitle), Button(action, action: send).styled("suggested-action")]
    setStep(heading, text, details: details + [field], buttons: buttons, focus: entry)
    self.entry = entry
    present()
  }

  /// Shows a step that has something to say, and perhaps offers another try.
  package func tell(_ heading: String, _ text: String, retry: (@GTKLoop () -> Void)? = nil) {
    var buttons = [cancelButton("_Close")]
    if let retry { buttons.append(Button("_Try Again", action: retry).styled("suggested-action")) }
    setStep(heading, text, icon: "dialog-warning-symbolic", tone: .warning, buttons: buttons)
    present()
  }

  package func cancelButton(_ title: String = "_Cancel") -> Button { Button(title) { [unowned self] in cancel() } }

  package var holdsTyping: Bool { entry?.isEmpty == false }

  package var isWorking: Bool { task != nil }

  /// Starts work that closing the dialog cancels.
  package func run(_ work: @escaping @GTKLoop () async -> Void) {
    task?.cancel()
    task = Task { await work() }
  }

  package func close() {
    task.take()?.cancel()
    entry.take()?.clear()
    isVisible = false
  }

  /// Loads the fonts, the icon and the renderer, so that showing the window later is quick.
  package func warmUp() {
    setStep("Fingerprint", "Fingerprint", buttons: [cancelButton()])
    gtk_widget_realize(raw())
  }

  private func cancel() {
    close()
    onCancel()
  }

  /// GTK 4.8 has no live regions, but a screen reader follows the description of the control that has the focus.
  private func speak() { focused?.describe([spoken.text, spoken.note].filter { !$0.isEmpty }.joined(separator: " ")) }
}
