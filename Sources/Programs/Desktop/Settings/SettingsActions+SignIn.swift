import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording

/// Turning system sign-in off, and unlocking the finger.
extension SettingsActions {
  func disable() {
    askPassword(
      heading: SettingsDialogMessage.turnOffHeading,
      text: SettingsDialogMessage.turnOffText,
      submitTitle: SettingsDialogMessage.turnOffButton
    ) { password throws(Refusal) in
      try await Client().disable(password: password)
    }
  }

  func unlock() {
    askPassword(
      heading: SettingsDialogMessage.unlockHeading,
      text: WindowMessage.enterPasswordToUnlock,
      submitTitle: WindowMessage.unlockButton
    ) { password throws(Refusal) in
      try await Client().unlock(password: password)
    }
  }

  /// Asks for the account password until `work` accepts it.
  private func askPassword(
    heading: Message,
    text: Message,
    submitTitle: Message,
    work: @escaping @GTKLoop (Secret) async throws(Refusal) -> Void
  ) {
    dialog.askPassword(heading: heading, text: text.text, submitTitle: submitTitle) { password in
      do throws(Refusal) {
        try await work(password)
      } catch {
        return error.desktopMessage
      }
      self.finish()
      return nil
    }
  }
}
