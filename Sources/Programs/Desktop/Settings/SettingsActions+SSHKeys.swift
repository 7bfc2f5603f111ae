import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording

/// Copying the public half of an SSH key, and removing a key.
extension SettingsActions {
  func copyPublicKey(of key: SSHKey) {
    dialog.copyToClipboard(key.authorizedKey)
    let line = Label(key.authorizedKey, isCentered: false).widened().styled(.caption)
    dialog.setStep(
      heading: SSHKeyWindowMessage.copiedHeading,
      text: SSHKeyWindowMessage.whereToPaste.text,
      icon: Icon.copy,
      details: [Box.card(caption: SSHKeyWindowMessage.publicKey, lines: [line])],
      buttons: [dialog.makeCancelButton(WindowMessage.closeButton)])
    dialog.present()
  }

  func remove(_ key: SSHKey) {
    confirmRemoval(heading: SSHKeyWindowMessage.removeHeading, text: key.removalWarning.text) { [self] in
      do throws(Refusal) {
        try await Client().deleteSSHKey(named: key.name)
        finish()
      } catch {
        fail(heading: SettingsDialogMessage.credentialNotRemovedHeading, text: error.message)
      }
    }
  }
}
