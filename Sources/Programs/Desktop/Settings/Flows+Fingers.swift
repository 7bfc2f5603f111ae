import FingerKey
import FingerKeyWidgets
import FingerKeyWording
import Fprint

/// Adding and removing fingers. These go straight to fprintd, which has polkit ask for the password.
extension Flows {
  func addFinger() { begin { self.chooseFinger($0, thenEnable: $0.status.signIn == .on) } }

  func remove(_ finger: Finger) {
    begin { [self] snapshot in
      let text = "Your \(finger.spokenName) will no longer be recognised."
      confirmRemoval("Remove This Finger?", text, details: revocations(in: snapshot)) { [self] in
        do throws(FprintError) {
          guard snapshot.fingers.contains(finger) else { throw FprintError(.stopped) }
          for prints in snapshot.prints where prints.fingers.contains(finger) {
            try await Fprintd().delete(finger, on: prints.reader)
          }
          finish()
        } catch {
          fail("Removing Failed", error.message) { self.remove(finger) }
        }
      }
    }
  }

  func chooseFinger(_ snapshot: SettingsModel, thenEnable: Bool) {
    let choices = snapshot.prints.flatMap { prints in
      Finger.defaultOrder.filter { !prints.fingers.contains($0) }.map { (finger: $0, reader: prints.reader) }
    }
    let namesReader = snapshot.prints.count > 1
    let menu = DropDown(choices.map { $0.finger.title + (namesReader ? " on " + $0.reader.name : "") }).named("Finger")
    let start = Button("_Start") { [self] in
      guard let choice = choices.dropFirst(menu.selected).first else {
        return fail("No Finger Was Added", FprintError(.noReader).message)
      }
      enroll(choice.finger, on: choice.reader, thenEnable: thenEnable)
    }
    dialog.setStep(
      "Add a Finger", "Choose the finger to enroll.", details: [menu] + revocations(in: snapshot),
      buttons: [dialog.cancelButton(), start.styled("suggested-action")], focus: menu)
    dialog.present()
  }

  private func enroll(_ finger: Finger, on reader: Reader, thenEnable: Bool) {
    let bar = StageBar().named("Progress")
    bar.isVisible = false
    dialog.setStep("Add a Finger", "Waiting for permission…", details: [bar], buttons: [dialog.cancelButton()])
    let show: @GTKLoop @Sendable (EnrollProgress) -> Void = { [dialog] progress in
      guard bar.isInWindow else { return }
      switch progress {
      case .retry(let hint): dialog.setNote(hint.message, tone: .warning)
      case .waiting(let done, let stages):
        bar.isVisible = true
        bar.fill(done, of: stages)
        dialog.setText(done == 0 ? reader.instruction(for: finger) : reader.instructionToRepeat)
        dialog.setNote("\(done) of \(stages)", tone: .quiet)
      }
    }
    dialog.run { [self] in
      do throws(FprintError) {
        try await Fprintd().enroll(finger, on: reader) { progress in GTKLoop.post { show(progress) } }
      } catch {
        return fail("No Finger Was Added", error.message) {
          self.begin { self.chooseFinger($0, thenEnable: thenEnable) }
        }
      }
      guard thenEnable, !Task.isCancelled else { return finish() }
      onChange()
      enable()
    }
  }

  private func revocations(in snapshot: SettingsModel) -> [Widget] {
    let lines = revocationLines(for: snapshot.credentials).map { Label($0, isCentered: false).limited(toLines: 2) }
    return lines.isEmpty ? [] : [Box.card("Any change to the fingers revokes", lines)]
  }
}
