import FingerKeyCore
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyVault

/// The policy's input for one call at one moment, and the user's state as reviewed under that input.
struct RequestState {
  var userState: UserState
  /// They are stored in the same transaction as `userState`.
  var attachments: [Vault.Attachment] = []
  let policyInput: PolicyInput
  let account: Account
  /// These are the defaults if the file cannot be used. The policy then refuses every touch.
  let settings: Settings
  let settingsError: SettingsError?
  /// The user's prints. It is nil if the settings or the print store cannot be read.
  let enrollment: Enrollment?
  let printStoreFault: Enrollment.Fault?
  /// Whether credentials were revoked for a change of fingers, although only the times of the
  /// prints' folders seem to differ.
  var onlyFolderTimesChanged: Bool = false

  // MARK: Asking the policy

  /// The policy's first reason not to scan, if it has one.
  func refusal(for request: AccessRequest) -> Refusal? {
    guard let refusal = userState.firstRefusal(for: request, given: policyInput) else {
      return nil
    }
    return explain(refusal, of: request.id)
  }

  /// Lets the policy decide again after a match. It returns the binding for a new credential.
  mutating func acceptMatch(
    of scannedEnrollment: Digest,
    for request: AccessRequest
  ) throws(Refusal) -> Binding {
    do {
      return try userState.acceptMatch(of: scannedEnrollment, for: request, given: policyInput)
    } catch {
      throw explain(error, of: request.id)
    }
  }

  /// Adds the cause to a refusal where the service knows more than the policy. The reason stays.
  func explain(_ refusal: Refusal, of id: CredentialID = .signIn) -> Refusal {
    let reason = refusal.reason
    if reason == .disabledByAdmin, let settingsError {
      return Refusal(reason, details: [SettingsMessage.fingerIsOff, settingsError.detail])
    }
    if reason == .enrollmentUnknown, let printStoreFault {
      return Refusal(reason, details: [printStoreFault.cause, StateMessage.runDoctor])
    }
    // That message says that the credential was erased.
    if reason == .enrollmentChanged, onlyFolderTimesChanged, userState.records[id]?.revocation != nil {
      return Refusal(reason, id.kind.messages.printsRestored)
    }
    return refusal
  }

  // MARK: Derived values

  /// How many more misses lead to a pause or to the lock-out.
  var triesLeft: Int {
    userState.misses.triesLeft(under: settings.policy, at: policyInput.now)
  }

  /// The rest of the pause after misses, if there is one.
  var pauseSecondsLeft: Int? {
    userState.misses.pause?.secondsLeft(at: policyInput.now)
  }

  /// fprintd does not say which driver a reader has, so one limited driver among the prints is enough.
  var readerCanOverheat: Bool {
    guard let enrollment else { return true }
    return enrollment.prints.contains { ReaderHeat.limits(driver: $0.driver) }
  }

  var hasStoredPrints: Bool {
    guard let enrollment else { return false }
    return !enrollment.prints.isEmpty
  }

  var storedFingers: Set<Finger> {
    guard let enrollment else { return [] }
    return Set(enrollment.prints.map(\.finger))
  }

  /// Whether `NoteSignIn` could have any advice for a user who does not have sign-in.
  var needsPasswordReport: Bool {
    if userState.passwordWouldUnlock { return true }
    if userState.noticeWasShown { return false }
    return hasStoredPrints
  }
}
