extension Refusal {
  /// Whether only the finger has failed, so that the account password would still open a lasting credential.
  package var isAboutFinger: Bool {
    switch reason {
    case .disabledByAdmin, .enrollmentChanged, .passwordChanged, .lockedOut, .tooManyAttempts, .idle:
      true
    case .noReader, .notEnrolled, .lidClosed, .busy, .enrollmentUnknown, .readerError, .timedOut, .passwordChosen:
      true
    case .tooLarge, .invalid, .notAllowed, .accountLocked, .notLocal, .expired, .revoked, .keyLost, .notEnabled:
      false
    case .firstLogin, .keyUnavailable, .serviceUnavailable, .wrongPassword, .accountMismatch, .cancelled:
      false
    }
  }

  /// Whether the account password would still erase the passkeys that a touch could not.
  package var allowsErasingByPassword: Bool {
    isAboutFinger || self == .noSystemPrompt
  }
}
