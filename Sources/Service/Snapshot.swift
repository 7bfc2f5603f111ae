import FingerKeyCore
import Machine
import Policy
import Vault

/// The facts about one request at one moment, and the user's ledger as reviewed under them.
struct Snapshot {
  var ledger: Ledger
  /// Stored together with the ledger.
  var attachment: Vault.Attachment?
  let facts: Facts
  let account: Account
  /// The defaults if the file cannot be used. `facts` then refuses every touch.
  let settings: Settings
  let settingsError: SettingsError?
  let enrollment: Enrollment?
  let printStoreFault: Enrollment.Fault?
  /// Credentials were revoked for a change of the fingers, but only the times of the prints' folders seem to differ.
  var onlyFolderTimesChanged: Bool = false

  /// The policy's answer, with the cause in detail where there is more to say.
  func refusal(for ask: Ask) -> Refusal? {
    ledger.refusalAsReviewed(for: ask, given: facts).map { explained($0, of: ask.id.kind) }
  }

  func explained(_ refusal: Refusal, of kind: CredentialKind = .signIn) -> Refusal {
    if refusal.reason == .disabledByAdmin, let settingsError {
      return Refusal(
        .disabledByAdmin, "The finger is off until this is mended, so use your password: \(settingsError.message).")
    }
    if refusal.reason == .enrollmentUnknown, let printStoreFault {
      return Refusal(
        .enrollmentUnknown,
        "The enrolled fingers cannot be checked, because \(printStoreFault.cause); "
          + "use your password, and run `fingerkey doctor`.")
    }
    if refusal.reason == .enrollmentChanged, onlyFolderTimesChanged {
      return .revocation(
        .enrollmentChanged, of: kind,
        because: "The prints were restored from a backup that changed their folders' times, "
          + "or a finger was added and removed")
    }
    return refusal
  }
}
