import FingerKeyCore
import FingerKeyMessages

extension StepDialog {
  /// Whether the password field contains text that was not submitted yet.
  package var hasTypedPassword: Bool {
    guard let passwordEntry else { return false }
    return !passwordEntry.isEmpty
  }

  /// Shows a step that asks for the account password.
  ///
  /// `submit` receives the password. If it returns an error text, the step shows that and asks again.
  package func askPassword(
    heading: Message,
    text: String,
    details: [Widget] = [],
    spokenDetails: String = "",
    submitTitle: Message,
    cancelTitle: Message = WindowMessage.cancelButton,
    submit: @escaping @GTKLoop (Secret) async -> String?
  ) {
    let entry = PasswordEntry(name: WindowMessage.passwordField)
    // The entry keeps this closure, so the closure must not capture the entry.
    let send: @GTKLoop () -> Void = { [unowned self] in
      sendPassword(to: submit)
    }
    entry.onSignal("activate", send)

    let label = Label(WindowMessage.passwordField.text, isCentered: false)
    let field = Box(column: [label.styled(.heading), entry], spacing: 6)
    let cancelButton = makeCancelButton(cancelTitle)
    let submitButton = Button(submitTitle, action: send)
    setStep(
      heading: heading,
      text: text,
      details: details + [field],
      spokenDetails: spokenDetails,
      buttons: [cancelButton, submitButton.styled(.suggestedAction)],
      focus: entry)
    passwordEntry = entry
    present()
  }

  private func sendPassword(to submit: @escaping @GTKLoop (Secret) async -> String?) {
    guard let entry = passwordEntry else { return }
    // The field is read-only while an earlier password is being checked.
    guard entry.isEditable else { return }
    let password = entry.takePassword()
    if password.isEmpty {
      entry.focus()
      return
    }
    entry.isEditable = false
    setNote(WindowMessage.checking.text, tone: .quiet)
    run { [unowned self] in
      guard let errorText = await submit(password) else { return }
      // The dialog may have been closed, or may show another step by now.
      guard passwordEntry === entry else { return }
      entry.isEditable = true
      entry.focus()
      setNote(errorText, tone: .error)
    }
  }
}
