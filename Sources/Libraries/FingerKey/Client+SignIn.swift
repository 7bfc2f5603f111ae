import FingerKeyDBus
import FingerKeyProtocol

extension Client {
  /// Turns system sign-in on. It checks the account password, and then prompts for a touch.
  ///
  /// It also does what `trust` does. Cancelling the task ends the prompt, and leaves sign-in as it was.
  ///
  /// - Parameters:
  ///   - password: The Linux account password.
  ///   - enrollment: The `enrollment` of the status whose fingers the user was shown. With it, no
  ///     other finger can become trusted.
  ///   - prompt: How to ask for the touch.
  /// - Throws: `wrongPassword`, `enrollmentChanged` if the fingers are no longer those that were
  ///   shown, or any refusal of a prompt.
  public func enable(password: Secret, enrollment: String?, prompt: Prompt) async throws(Refusal) {
    var options = BusDictionary()
    options[option: .enrollment] = enrollment.map(BusValue.string)
    try await call(.enable, [.bytes(password)], options: options, prompt: prompt)
  }

  /// Lets the finger open the suspended lasting tokens and SSH keys again. Sign-in stays as it is.
  ///
  /// It checks the account password, and then prompts for a touch. Show the user the enrolled fingers first, because
  /// any of them opens those credentials afterwards. Cancelling the task ends the prompt, and resumes nothing.
  ///
  /// - Parameters:
  ///   - password: The Linux account password.
  ///   - enrollment: The `enrollment` of the status whose fingers the user was shown.
  ///   - prompt: How to ask for the touch.
  /// - Throws: `wrongPassword`, `enrollmentChanged` if the fingers are no longer those that were
  ///   shown, or any refusal of a prompt.
  public func trust(password: Secret, enrollment: String, prompt: Prompt) async throws(Refusal) {
    var options = BusDictionary()
    options[option: .enrollment] = .string(enrollment)
    try await call(.trust, [.bytes(password)], options: options, prompt: prompt)
  }

  /// Turns system sign-in off. It never prompts, and apps keep their credentials.
  ///
  /// - Parameter password: The Linux account password.
  /// - Throws: `wrongPassword`, `notLocal`, `accountLocked`, or `tooManyAttempts` during the pause
  ///   after wrong passwords.
  public func disable(password: Secret) async throws(Refusal) {
    try await call(.disable, [.bytes(password)])
  }

  /// Refuses the user's fingers everywhere until the account password is given.
  ///
  /// It never prompts and erases nothing. It ends a prompt that is under way. Once the call has
  /// been sent, cancelling the task does not stop it.
  ///
  /// - Throws: Only the refusals that any call can throw.
  public func lock() async throws(Refusal) {
    try await call(.lock)
  }

  /// Clears misses, a pause, a lock-out and idleness. It never prompts, and undoes no revocation.
  ///
  /// - Parameter password: The Linux account password.
  /// - Throws: `wrongPassword`, `notLocal`, `accountLocked`, or `tooManyAttempts` during the pause
  ///   after wrong passwords.
  public func unlock(password: Secret) async throws(Refusal) {
    try await call(.unlock, [.bytes(password)])
  }

  /// Prompts for a touch, and returns after a match. Misses count as at any other prompt.
  ///
  /// It releases nothing, so it guards only against someone who cannot change this process. To
  /// protect data, keep its key in a token. Cancelling the task ends the prompt.
  ///
  /// - Parameter prompt: How to ask for the touch.
  /// - Throws: Any refusal of a prompt.
  public func verify(prompt: Prompt) async throws(Refusal) {
    try await call(.verify, prompt: prompt)
  }

  /// Revokes every credential of a user, and **erases their secrets**. It never prompts.
  ///
  /// Once the call has been sent, cancelling the task does not stop it.
  ///
  /// - Parameter user: The name of the account.
  /// - Returns: How many credentials were revoked.
  /// - Throws: `notAllowed` unless the caller is root.
  @discardableResult
  public func revoke(user: String) async throws(Refusal) -> Int {
    let reply = try await withoutUser.call(.revoke, [.string(user)])
    return reply.first?.integer ?? 0
  }
}
