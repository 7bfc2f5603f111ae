import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording

/// Turning system sign-in on, and resuming what is suspended. Both trust the fingers that the user has reviewed.
extension SettingsActions {
  func trustFingers(to purpose: TrustPurpose) {
    begin { [self] model in
      reviewFingers(in: model, to: purpose)
    }
  }

  /// Acts for another program, which does not know the state. An action that is under way is not disturbed.
  func trustFingersIfNeeded(to purpose: TrustPurpose) {
    if dialog.isVisible { return }
    begin { [self] model in
      if purpose.isNeeded(in: model) {
        reviewFingers(in: model, to: purpose)
      }
    }
  }

  private func reviewFingers(in model: SettingsModel, to purpose: TrustPurpose) {
    let status = model.status
    // An account that may not sign in with a finger can still resume. The service decides that.
    if purpose != .resume, let blocker = status.enableBlocker {
      fail(heading: purpose.failureHeading, text: blocker.message)
      return
    }
    if status.support == .notEnrolled {
      chooseFinger(in: model, then: purpose)
      return
    }
    // Without this value the service would trust whatever is enrolled by then, not the fingers shown here.
    guard let enrollment = status.enrollment else {
      let refusal = status.printStoreFault ?? Refusal(.enrollmentUnknown)
      fail(heading: purpose.failureHeading, text: refusal.message)
      return
    }
    let cards = reviewCards(for: model, to: purpose)
    dialog.askPassword(
      heading: purpose.heading,
      text: SettingsDialogMessage.turnOnText.text,
      details: cards.makeWidgets(),
      spokenDetails: cards.spokenText,
      submitTitle: SettingsDialogMessage.continueButton
    ) { password in
      await self.confirm(purpose, password: password, enrollment: enrollment)
    }
  }

  /// Sends the password, and waits for the touch. It returns the error text if the password is wrong.
  private func confirm(_ purpose: TrustPurpose, password: Secret, enrollment: String) async -> String? {
    let touchStep = TouchStep(in: dialog, heading: SettingsDialogMessage.confirmHeading)
    defer { touchStep.end() }
    let prompt = Prompt(reason: nil) { progress in
      GTKLoop.post { touchStep.show(progress) }
    }
    do throws(Refusal) {
      switch purpose {
      case .enableSignIn, .setUp:
        try await Client().enable(password: password, enrollment: enrollment, prompt: prompt)
      case .resume:
        try await Client().trust(password: password, enrollment: enrollment, prompt: prompt)
      }
      if purpose == .setUp {
        touchStep.end()
        endSetup()
      } else {
        finish()
      }
    } catch {
      switch error.reason {
      case .wrongPassword:
        return error.message
      case .cancelled, .passwordChosen:
        closeUnlessCancelled()
      default:
        fail(heading: purpose.failureHeading, text: error.desktopMessage)
      }
    }
    return nil
  }

  /// Lists the fingers, and the suspended credentials that they will open.
  private func reviewCards(for model: SettingsModel, to purpose: TrustPurpose) -> [ListCard] {
    let fingers = TrustedFingerLine.lines(for: model.status)
    let resumedCard = ListCard(
      caption: purpose.captionOfResumedCredentials,
      lines: resumptionLines(for: model.lastingCredentials))

    var advice: Message?
    if fingers.contains(where: \.isMarked) {
      advice = SettingsDialogMessage.markedFingerAdvice
    } else if resumedCard != nil {
      // No finger is marked for a user who has never reviewed them, although one may be new.
      advice = LastingWindowMessage.unknownFingerAdvice
    }
    let fingersCard = ListCard(
      caption: purpose.captionOfFingers(of: model.status.user),
      items: fingers.map { ListCard.Item(text: $0.text, isMarked: $0.isMarked) },
      note: advice)
    return [fingersCard, resumedCard].compactMap { $0 }
  }
}
