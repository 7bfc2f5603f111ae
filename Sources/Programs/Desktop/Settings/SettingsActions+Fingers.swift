import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording
import Fprint

/// Adding and removing fingers. These actions call fprintd directly, which has polkit ask for the password.
extension SettingsActions {
  private struct FingerChoice {
    let finger: Finger
    let reader: Reader

    func title(namingReader: Bool) -> String {
      let title = finger.messages.title.text
      guard namingReader else {
        return title
      }
      return SettingsDialogMessage.fingerOnReader(finger: title, reader: reader.name).text
    }
  }

  // MARK: Adding

  func addFinger() {
    begin { [self] model in
      // A new finger revokes sign-in and suspends lasting credentials, so the user is then led to undo that.
      chooseFinger(in: model, then: TrustPurpose.afterNewFinger(in: model))
    }
  }

  func chooseFinger(in model: SettingsModel, then purpose: TrustPurpose?) {
    let choices = fingerChoices(in: model)
    let hasSeveralReaders = model.prints.count > 1
    let titles = choices.map { $0.title(namingReader: hasSeveralReaders) }
    let menu = DropDown(choices: titles)
    menu.withAccessibleName(SettingsDialogMessage.fingerMenu.text)
    let startButton = Button(SettingsDialogMessage.startButton) { [self] in
      let index = menu.selectedIndex
      guard choices.indices.contains(index) else {
        fail(
          heading: SettingsDialogMessage.noFingerAddedHeading,
          text: FprintError(.noReader).message)
        return
      }
      enroll(choices[index], then: purpose)
    }
    let cards = warningCards(for: model)
    dialog.setStep(
      heading: SettingsDialogMessage.addFingerHeading,
      text: SettingsDialogMessage.chooseFinger.text,
      details: [menu] + cards.makeWidgets(),
      spokenDetails: cards.spokenText,
      buttons: [dialog.makeCancelButton(), startButton.styled(.suggestedAction)],
      focus: menu)
    dialog.present()
  }

  /// Lists, for each reader, the fingers that are not enrolled on it.
  private func fingerChoices(in model: SettingsModel) -> [FingerChoice] {
    var choices: [FingerChoice] = []
    for prints in model.prints {
      for finger in Finger.defaultOrder where !prints.fingers.contains(finger) {
        choices.append(FingerChoice(finger: finger, reader: prints.reader))
      }
    }
    return choices
  }

  private func enroll(_ choice: FingerChoice, then purpose: TrustPurpose?) {
    let step = EnrollmentStep(in: dialog, finger: choice.finger, reader: choice.reader)
    step.begin()
    dialog.run { [self] in
      do throws(FprintError) {
        try await KnownRevocations().expect(askingService: Client()) { () throws(FprintError) in
          try await Fprintd().enroll(choice.finger, on: choice.reader) { progress in
            GTKLoop.post { step.show(progress) }
          }
        }
      } catch {
        fail(heading: SettingsDialogMessage.noFingerAddedHeading, text: error.message) {
          self.chooseFingerAgain(then: purpose)
        }
        return
      }
      if let purpose, !Task.isCancelled {
        onChange()
        trustFingers(to: purpose)
      } else {
        finish()
      }
    }
  }

  private func chooseFingerAgain(then purpose: TrustPurpose?) {
    begin { [self] model in
      chooseFinger(in: model, then: purpose)
    }
  }

  // MARK: Removing

  func remove(_ finger: Finger) {
    begin { [self] model in
      confirmRemoval(
        heading: SettingsDialogMessage.removeFingerHeading,
        text: SettingsDialogMessage.removeFingerText(finger: finger.spokenName).text,
        cards: warningCards(for: model)
      ) { [self] in
        await delete(finger, listedIn: model)
      }
    }
  }

  /// Deletes the finger from every reader that has it.
  private func delete(_ finger: Finger, listedIn model: SettingsModel) async {
    do throws(FprintError) {
      // The model lists no fingers if fprintd did not answer. That must not look like a success.
      guard model.fingers.contains(finger) else {
        throw FprintError(.stopped)
      }
      try await KnownRevocations().expect(askingService: Client()) { () throws(FprintError) in
        for prints in model.prints where prints.fingers.contains(finger) {
          try await Fprintd().delete(finger, on: prints.reader)
        }
      }
      finish()
    } catch {
      fail(heading: SettingsDialogMessage.fingerNotRemovedHeading, text: error.message) {
        self.remove(finger)
      }
    }
  }

  /// Lists what a change to the fingers erases, and apart from that what it only suspends.
  func warningCards(for model: SettingsModel) -> [ListCard] {
    let erasedCard = ListCard(
      caption: SettingsDialogMessage.revocations,
      lines: revocationLines(for: model.credentials))
    let suspendedCard = ListCard(
      caption: LastingWindowMessage.changeSuspends,
      lines: suspensionLines(for: model.lastingCredentials),
      note: LastingWindowMessage.keptMeanwhile)
    return [erasedCard, suspendedCard].compactMap { $0 }
  }
}
