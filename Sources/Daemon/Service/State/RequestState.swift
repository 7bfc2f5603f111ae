import FingerKeyCore
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyVault

/// The facts about one request at one moment, and the user's ledger as reviewed under them.
struct RequestState {
  var ledger: UserState
  /// Stored together with the ledger.
  var attachment: Vault.Attachment?
  let facts: PolicyInput
  let account: Account
  /// The defaults if the file cannot be used. `facts` then refuses every touch.
  let settings: Settings
  let settingsError: SettingsError?
  let enrollment: Enrollment?
  let printStoreFault: Enrollment.Fault?
  /// Credentials were revoked for a change of the fingers, but only the times of the prints' folders seem to differ.
  var onlyFolderTimesChanged: Bool = false

  /// The policy's answer, with the cause in detail where there is more to say.
  func refusal(for ask: AccessRequest) -> Refusal? {
    ledger.refusalAsReviewed(for: ask, given: facts).map { explained($0, of: ask.id.kind) }
  }

  func explained(_ refusal: Refusal, of kind: StoredKind = .signIn) -> Refusal {
    if refusal.reason == .disabledByAdmin, let settingsError {
      return Refusal(.disabledByAdmin, details: [SettingsMessage.fingerIsOff, settingsError.detail])
    }
    if refusal.reason == .enrollmentUnknown, let printStoreFault {
      return Refusal(.enrollmentUnknown, details: [printStoreFault.cause, StateMessage.runDoctor])
    }
    if refusal.reason == .enrollmentChanged, onlyFolderTimesChanged {
      return Refusal(.enrollmentChanged, kind.messages.printsRestored)
    }
    return refusal
  }
}
