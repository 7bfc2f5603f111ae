import FingerKeyCore
import FingerKeyMessages

extension Refusal {
  /// The message without the advice to run the doctor.
  var cause: String {
    let causes = details.filter { $0.id != StateMessage.runDoctor.id }
    // A refusal from an older service has no details.
    if causes.isEmpty { return message }
    return causes.text
  }

  /// The doctor's advice for this refusal. It never contradicts the next step in the refusal's own message.
  var fix: Message {
    for special in Self.specialFixes where has(special.detail) {
      return special.fix
    }
    // A refusal from an older service has no details, so only its reason is known.
    if details.isEmpty { return reason.fix }
    if has(reason.standardMessage(for: .signIn)) { return reason.fix }
    // Any other message gives a next step of its own, which may differ from the usual one for its reason.
    return DoctorFixMessage.followMessage
  }

  /// The fixes for messages that are more specific than their reason. The arguments of a `detail` are ignored.
  private static let specialFixes: [(detail: Message, fix: Message)] = [
    (RefusalMessage.screenIsLocked, DoctorFixMessage.unlockScreen),
    (RefusalMessage.screenLockUnknown, DoctorFixMessage.checkLogind),
    (RefusalMessage.accountHasNoPassword, DoctorFixMessage.setPassword),
    (RefusalMessage.resetRequired, DoctorFixMessage.setPassword),
    (RefusalMessage.noLocalPassword, DoctorFixMessage.askAboutNetworkAccounts),
    (RefusalMessage.rootCannotSignIn, DoctorFixMessage.runAsYourself),
    (RefusalMessage.slowAccountLookup, DoctorFixMessage.checkAccountSources),
    (RefusalMessage.passwordEntryUnreadable, DoctorFixMessage.checkAccountFiles),
    (RefusalMessage.accountDatabaseUnreadable(error: ""), DoctorFixMessage.checkAccountFiles),
    (RefusalMessage.accountFileUnreadable(path: "", error: ""), DoctorFixMessage.checkAccountFiles),
    (RefusalMessage.pausedAfterMisses(seconds: 0), DoctorFixMessage.waitOrUnlock),
    (SignInMessage.madeUnderFormerUID(uid: 0), DoctorFixMessage.enableOrRestoreUID),
    (SignInMessage.expiredButNotErased, DoctorFixMessage.enableOrCorrectDate),
    (SignInMessage.printsRestored, DoctorFixMessage.enable),
    (ReaderMessage.fprintdFrozen, DoctorFixMessage.restartFprintd),
    (ReaderMessage.polkitdFrozen, DoctorFixMessage.restartPolkit),
  ]
}

extension Reason {
  /// The doctor's advice for a sign-in that is refused with this reason's standard message.
  fileprivate var fix: Message {
    switch self {
    case .notAllowed: DoctorFixMessage.runAsOwner
    case .disabledByAdmin: DoctorFixMessage.turnOnInSettings
    case .accountLocked: DoctorFixMessage.askToOpenAccount
    case .notLocal: DoctorFixMessage.runAtMachine
    case .enrollmentChanged, .passwordChanged: DoctorFixMessage.enable
    case .expired, .revoked, .keyLost, .notEnabled: DoctorFixMessage.enable
    case .lockedOut: DoctorFixMessage.unlock
    case .tooManyAttempts: DoctorFixMessage.waitOrUnlock
    case .idle, .firstLogin: DoctorFixMessage.usePasswordOnce
    case .noReader: DoctorFixMessage.plugInReader
    case .notEnrolled: DoctorFixMessage.enroll
    case .lidClosed: DoctorFixMessage.openLid
    case .busy: DoctorFixMessage.closeOtherPrompt
    case .enrollmentUnknown: DoctorFixMessage.setPrintStore
    case .keyUnavailable: DoctorFixMessage.checkTPM
    case .readerError: DoctorFixMessage.resetReader
    case .serviceUnavailable: DoctorFixMessage.readServiceJournal
    case .timedOut, .passwordChosen, .wrongPassword, .cancelled: DoctorFixMessage.tryAgain
    case .tooLarge, .invalid, .accountMismatch: DoctorFixMessage.followMessage
    }
  }
}
