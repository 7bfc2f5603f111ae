import FingerKeyMessages

extension Reason {
  /// The message for this reason when there is nothing more specific to say.
  package func standardMessage(for kind: StoredKind) -> Message {
    switch self {
    case .tooLarge: RefusalMessage.tooLarge
    case .invalid: RefusalMessage.invalid
    case .notAllowed: RefusalMessage.notAllowed
    case .disabledByAdmin: RefusalMessage.disabledByAdmin
    case .accountLocked: RefusalMessage.accountLocked
    case .notLocal: RefusalMessage.notLocal
    case .enrollmentChanged: kind.messages.enrollmentChanged
    case .passwordChanged: kind.messages.passwordChanged
    case .expired: kind.messages.expired
    case .revoked: kind.messages.revoked
    case .keyLost: kind.messages.keyLost
    case .notEnabled: kind.messages.notEnabled
    case .lockedOut: RefusalMessage.lockedOut
    case .tooManyAttempts: RefusalMessage.tooManyAttempts
    case .idle: RefusalMessage.idle
    case .firstLogin: RefusalMessage.firstLogin
    case .noReader: RefusalMessage.noReader
    case .notEnrolled: RefusalMessage.notEnrolled
    case .lidClosed: RefusalMessage.lidClosed
    case .busy: RefusalMessage.busy
    case .enrollmentUnknown: RefusalMessage.enrollmentUnknown
    case .keyUnavailable: RefusalMessage.keyUnavailable
    case .readerError: RefusalMessage.readerError
    case .timedOut: RefusalMessage.timedOut
    case .passwordChosen: RefusalMessage.passwordChosen
    case .serviceUnavailable: RefusalMessage.serviceUnavailable
    case .wrongPassword: RefusalMessage.wrongPassword
    case .accountMismatch: kind.messages.accountMismatch
    case .cancelled: RefusalMessage.cancelled
    }
  }
}
