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
      // A new finger revokes sign-in, so the user is then led to turn it on again.
      chooseFinger(in: model, thenEnable: model.status.signIn == .on)
    }
  }

  func chooseFinger(in model: SettingsModel, thenEnable: Bool) {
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
      enroll(choices[index], thenEnable: thenEnable)
    }
    dialog.setStep(
      heading: SettingsDialogMessage.addFingerHeading,
      text: SettingsDialogMessage.chooseFinger.text,
      details: [menu] + makeRevocationWarning(for: model),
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

  private func enroll(_ choice: FingerChoice, thenEnable: Bool) {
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
          self.chooseFingerAgain(thenEnable: thenEnable)
        }
        return
      }
      if thenEnable && !Task.isCancelled {
        onChange()
        enable()
      } else {
        finish()
      }
    }
  }

  private func chooseFingerAgain(thenEnable: Bool) {
    begin { [self] model in
      chooseFinger(in: model, thenEnable: thenEnable)
    }
  }

  // MARK: Removing

  func remove(_ finger: Finger) {
    begin { [self] model in
      confirmRemoval(
        heading: SettingsDialogMessage.removeFingerHeading,
        text: SettingsDialogMessage.removeFingerText(finger: finger.spokenName),
        details: makeRevocationWarning(for: model)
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

  /// Returns a card that lists what a change to the fingers revokes, or nothing if it revokes nothing.
  private func makeRevocationWarning(for model: SettingsModel) -> [Widget] {
    let labels = revocationLines(for: model.credentials).map { line in
      Label(line, isCentered: false).limited(toLines: 2)
    }
    if labels.isEmpty {
      return []
    }
    return [Box.card(caption: SettingsDialogMessage.revocations, lines: labels)]
  }
}
