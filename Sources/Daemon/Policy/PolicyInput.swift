/// The facts that the policy decides on, for one user and one caller.
///
/// A new value allows nothing. The service must set each fact that a request depends on.
package struct PolicyInput: Sendable {
  package var now: Moment
  /// The administrator's settings. It is nil if they cannot be read.
  package var settings: PolicySettings?
  /// The digest of the machine id under the host key.
  package var machine: Digest
  /// The digest of the user's prints. It is nil if the print store cannot be read.
  package var enrollment: Digest?
  /// What `enrollment` would be after a restore from a backup that keeps only the whole seconds of
  /// file times, as tar does.
  package var enrollmentAfterRestore: Digest?
  /// The digest of the account's password hash. It is nil if no hash is visible.
  package var password: Digest?
  /// Whether a password could match that hash. It is false for a placeholder such as `*`.
  package var passwordIsLocal: Bool = false
  package var passwordIsEmpty: Bool = false
  /// Whether an administrator requires a new password at the next login.
  package var resetIsForced: Bool = false
  package var accountIsLocked: Bool = true
  package var accountIsRoot: Bool = true
  /// Where the caller is.
  package var origin: Origin = Origin()
  /// Whether a login by finger would leave a keyring or an encrypted home locked.
  package var isFirstLogin: Bool = false

  package init(now: Moment, machine: Digest) {
    self.now = now
    self.machine = machine
  }
}
