import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording

/// Removing an app's credential.
extension SettingsActions {
  func remove(_ credential: Credential) {
    guard let app = credential.app else { return }
    confirmRemoval(
      heading: credential.removalHeading,
      text: credential.removalWarning.text
    ) { [self] in
      await delete(credential.kind, of: app)
    }
  }

  private func delete(_ kind: CredentialKind, of app: AppID) async {
    do throws(Refusal) {
      switch kind {
      case .token:
        try await Client().deleteToken(for: app)
      case .key:
        try await Client().deleteKey(for: app)
      case .signIn:
        // System sign-in belongs to no app. Only the switch turns it off.
        break
      }
      finish()
    } catch {
      fail(heading: SettingsDialogMessage.credentialNotRemovedHeading, text: error.message)
    }
  }
}
