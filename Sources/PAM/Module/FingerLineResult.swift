import CFingerKeyPAMModule

/// How the finger line ends.
enum FingerLineResult {
  /// The service confirmed a matching finger.
  case success
  /// The modules below decide.
  case fallThrough
  /// This try ends here, and no password module counts it as a wrong password.
  case abort
  /// This try ends here, and the host does not start another.
  case abortAllTries

  var code: Int32 {
    switch self {
    case .success:
      return PAM_SUCCESS
    case .fallThrough:
      // This must not be `PAM_IGNORE`. The line that `fingerkey setup` writes ignores both codes,
      // but a finger-only stack says `required`. If that line were ignored, the success of the
      // lines around it would let anyone in.
      return PAM_AUTHINFO_UNAVAIL
    case .abort:
      // The line that `fingerkey setup` writes says `conv_err=die`.
      return PAM_CONV_ERR
    case .abortAllTries:
      // libpam passes this code to the host at once, whatever the line says. sudo and sudo-rs give up on it.
      return PAM_INCOMPLETE
    }
  }
}
