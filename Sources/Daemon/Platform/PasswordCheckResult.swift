/// The result of checking an account password. The raw value is the exit status of the child.
///
/// No case is zero, so that a PAM module that calls `exit(0)` does not report a correct password.
package enum PasswordCheckResult: Int32, Sendable {
  case correct = 40
  case wrong = 41
  /// PAM refused the account without asking for a password.
  case locked = 42
  /// The password could not be checked.
  case failed = 43
}
