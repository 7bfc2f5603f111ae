import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording

/// Turning passkeys on and off, and erasing one.
extension SettingsActions {
  func switchPasskeys(on turnOn: Bool) {
    dialog.run { [self] in
      do throws(Refusal) {
        if turnOn {
          try await Client().enablePasskeys()
        } else {
          try await Client().disablePasskeys()
        }
        finish()
      } catch {
        let heading = turnOn ? PasskeyWindowMessage.stillOffHeading : PasskeyWindowMessage.stillOnHeading
        fail(heading: heading, text: error.message)
      }
    }
  }

  func remove(_ passkey: Passkey) {
    confirmRemoval(
      heading: PasskeyWindowMessage.removeHeading,
      text: PasskeyWindowMessage.removalWarning.text,
      cards: Self.cards(for: passkey)
    ) { [self] in
      await eraseAfterTouch(passkey)
    }
  }

  private func eraseAfterTouch(_ passkey: Passkey) async {
    let touchStep = TouchStep(in: dialog, heading: PasskeyWindowMessage.removeHeading)
    defer { touchStep.end() }
    let prompt = Prompt(reason: nil) { progress in
      GTKLoop.post { touchStep.show(progress) }
    }
    do throws(Refusal) {
      try await Client().deletePasskeys([passkey.id], prompt: prompt)
      finish()
    } catch {
      if error.reason == .cancelled || Task.isCancelled {
        closeUnlessCancelled()
      } else if error.allowsErasingByPassword {
        askPassword(toErase: passkey, because: error)
      } else {
        fail(heading: PasskeyWindowMessage.notRemovedHeading, text: error.desktopMessage)
      }
    }
  }

  private func askPassword(toErase passkey: Passkey, because cause: Refusal) {
    let cards = Self.cards(for: passkey)
    dialog.askPassword(
      heading: PasskeyWindowMessage.removeHeading,
      text: passkeyPasswordInstruction(after: cause),
      details: cards.makeWidgets(),
      spokenDetails: cards.spokenText,
      submitTitle: PasskeyWindowMessage.eraseButton
    ) { password in
      await self.erase(passkey, password: password)
    }
  }

  /// Returns the error text if the service refuses.
  private func erase(_ passkey: Passkey, password: Secret) async -> String? {
    do throws(Refusal) {
      try await Client().deletePasskeys([passkey.id], password: password, prompt: Prompt(reason: nil))
    } catch {
      return error.message
    }
    finish()
    return nil
  }

  private static func cards(for passkey: Passkey) -> [ListCard] {
    let lines = [passkey.site] + passkey.subtitle.split(separator: "\n").map(String.init)
    return [ListCard(caption: PasskeyWindowMessage.cardCaption, lines: lines)].compactMap { $0 }
  }
}
