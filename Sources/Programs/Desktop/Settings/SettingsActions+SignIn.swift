import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording

/// Turning system sign-in on and off, and unlocking the finger.
extension SettingsActions {
  func enable() {
    begin { [self] model in
      askToEnable(in: model)
    }
  }

  /// Acts for another program, which does not know the state. An action that is under way is not disturbed.
  func enableUnlessOn() {
    if dialog.isVisible { return }
    begin { [self] model in
      if model.status.signIn != .on {
        askToEnable(in: model)
      }
    }
  }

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

  private func askToEnable(in model: SettingsModel) {
    let status = model.status
    if let blocker = status.enableBlocker {
      failToEnable(text: blocker.message)
      return
    }
    if status.support == .notEnrolled {
      chooseFinger(in: model, thenEnable: true)
      return
    }
    // Without this value the service would trust whatever is enrolled by then, not the fingers shown here.
    guard let enrollment = status.enrollment else {
      let refusal = status.printStoreFault ?? Refusal(.enrollmentUnknown)
      failToEnable(text: refusal.message)
      return
    }
    dialog.askPassword(
      heading: WindowMessage.turnOnHeading,
      text: SettingsDialogMessage.turnOnText.text,
      details: [makeTrustedFingersCard(for: status)],
      submitTitle: SettingsDialogMessage.continueButton
    ) { password in
      await self.confirmAndEnable(password: password, enrollment: enrollment)
    }
  }

  /// Sends the password, and waits for the touch. It returns the error text if the password is wrong.
  private func confirmAndEnable(password: Secret, enrollment: String) async -> String? {
    let touchStep = TouchStep(in: dialog, heading: SettingsDialogMessage.confirmHeading)
    defer { touchStep.end() }
    let prompt = Prompt(reason: nil) { progress in
      GTKLoop.post { touchStep.show(progress) }
    }
    do throws(Refusal) {
      try await Client().enable(password: password, enrollment: enrollment, prompt: prompt)
      finish()
    } catch {
      switch error.reason {
      case .wrongPassword:
        return error.message
      case .cancelled, .passwordChosen:
        closeUnlessCancelled()
      default:
        failToEnable(text: error.desktopMessage)
      }
    }
    return nil
  }

  private func failToEnable(text: String) {
    fail(heading: SettingsDialogMessage.stillOffHeading, text: text)
  }

  private func makeTrustedFingersCard(for status: Status) -> Box {
    var labels: [Widget] = []
    var advice = ""
    for line in TrustedFingerLine.lines(for: status) {
      let label = Label(line.text, isCentered: false)
      if line.isMarked {
        label.styled(.warning, .heading)
        advice = SettingsDialogMessage.markedFingerAdvice.text
      }
      labels.append(label)
    }
    labels.append(Label(advice, isCentered: false).styled(.caption))
    let caption = SettingsDialogMessage.trustedFingers(user: status.user)
    return Box.card(caption: caption, lines: labels)
  }
}
