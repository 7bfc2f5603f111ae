import Synchronization

extension TokenSignIn {
  /// Gives back the session. It prompts for a touch, unless the app went into the background less
  /// than five minutes ago. Cancelling the task ends the prompt.
  ///
  /// - Parameters:
  ///   - reason: Why the touch is needed, for the user to read.
  ///   - validate: Asks the app's server about the session, and runs any second factor. It is called
  ///     even if no touch was needed. If it throws a `Rejection`, the token is erased.
  /// - Returns: The session, or why the app's password is needed.
  public func resume(
    reason: String,
    validate: (AppSession) async throws -> Void
  ) async -> Outcome<AppSession> {
    let resumable = memory.withLock { memory in
      memory.resumableSession(at: flow.client.uptime())
    }
    guard let resumable else {
      memory.withLock { $0.forgetSession() }
      return await confirm(reason: reason, validate: validate)
    }
    return await recordingOutcome(startedIn: resumable.generation) {
      await flow.signIn {
        try await validate(resumable.session)
        return resumable.session
      }
    }
  }

  /// Gives back the session, with the Linux account password in place of the touch. It never prompts.
  ///
  /// It works only if the token was stored with `allowsAccountPassword`.
  ///
  /// - Parameters:
  ///   - accountPassword: The password of the Linux account, not that of the app.
  ///   - validate: Asks the app's server about the session. If it throws a `Rejection`, the token is erased.
  /// - Returns: The session, or why the app's password is needed.
  public func resume(
    accountPassword: Secret,
    validate: (AppSession) async throws -> Void
  ) async -> Outcome<AppSession> {
    await releaseSession(reason: nil, password: accountPassword, validate: validate)
  }

  /// Gives back the session for a sensitive step. Unlike `resume`, it always prompts for a fresh touch.
  /// Cancelling the task ends the prompt.
  ///
  /// - Parameters:
  ///   - reason: Why the touch is needed, for the user to read.
  ///   - validate: Asks the app's server about the session. If it throws a `Rejection`, the token is erased.
  /// - Returns: The session, or why the app's password is needed.
  public func confirm(
    reason: String,
    validate: (AppSession) async throws -> Void
  ) async -> Outcome<AppSession> {
    await releaseSession(reason: reason, password: nil, validate: validate)
  }

  /// Prompts for one touch, and replaces the stored token with a new one. The expiry date stays.
  /// Cancelling the task ends the prompt.
  ///
  /// - Parameters:
  ///   - reason: Why the touch is needed, for the user to read.
  ///   - exchange: Gets a new token for the old session from the app's server, within five minutes.
  ///     If it throws a `Rejection`, the old token is erased. After any other failure the old token stays.
  /// - Returns: The session with the new token, or why the app's password is needed.
  public func refresh(
    reason: String,
    exchange: (AppSession) async throws -> Secret
  ) async -> Outcome<AppSession> {
    await recordingOutcome {
      await flow.signInWithCredential { credential in
        let newToken = try await flow.client.refreshToken(
          for: flow.app,
          account: expectedAccount(for: credential),
          prompt: flow.options.prompt(reason: reason)
        ) { oldToken in
          try await exchange(AppSession(oldToken))
        }
        return try AppSession(newToken)
      }
    }
  }

  /// While an account is signed in, a touch must not release the token of another.
  private func expectedAccount(for credential: Credential) -> String? {
    let signedInAccount = memory.withLock { $0.account }
    return signedInAccount ?? credential.account
  }

  private func releaseSession(
    reason: String?,
    password: Secret?,
    validate: (AppSession) async throws -> Void
  ) async -> Outcome<AppSession> {
    await recordingOutcome {
      await flow.signInWithCredential { credential in
        let token = try await flow.client.token(
          for: flow.app,
          account: expectedAccount(for: credential),
          password: password,
          prompt: flow.options.prompt(reason: reason))
        let session = try AppSession(token)
        try await validate(session)
        return session
      }
    }
  }

  /// Runs `signIn`. It remembers the session that this gives, and forgets one that the server rejects.
  ///
  /// `earlierGeneration` is for a sign-in whose session was read from memory before this call.
  private func recordingOutcome(
    startedIn earlierGeneration: Int? = nil,
    of signIn: () async -> Outcome<AppSession>
  ) async -> Outcome<AppSession> {
    let generation = memory.withLock { memory in
      memory.beginSignIn()
      return earlierGeneration ?? memory.generation
    }
    let outcome = await signIn()
    return memory.withLock { memory in
      // A login or a logout in the meantime takes precedence over this sign-in.
      guard memory.generation == generation else {
        return .usePassword(Fallback(message: nil, error: Refusal(.cancelled)))
      }
      switch outcome {
      case .signedIn(let session):
        memory.finishSignIn(with: session)
      case .usePassword(let fallback):
        if fallback.error is Rejection {
          memory.forgetEverything()
        }
      }
      return outcome
    }
  }
}
