extension CredentialFlow {
  /// Runs `body` if there is a valid credential. Every failure becomes `usePassword`.
  /// A `Rejection` erases the credential.
  func signInWithCredential<Value>(
    _ body: (Credential) async throws -> Value
  ) async -> Outcome<Value> {
    let state: AppState
    do {
      state = try await client.state(of: app)
    } catch {
      // Most likely fingerkey is not installed. The user needs no message about that.
      return .usePassword(Fallback(message: nil, error: error))
    }
    return await signIn {
      guard let credential = kind.credential(in: state) else {
        throw Refusal(.notEnabled, of: kind.credentialKind)
      }
      if let revocation = credential.revocation {
        throw revocation
      }
      return try await body(credential)
    }
  }

  /// Runs `body`. Every failure becomes `usePassword`. A `Rejection` erases the credential.
  func signIn<Value>(_ body: () async throws -> Value) async -> Outcome<Value> {
    do {
      return .signedIn(try await body())
    } catch {
      if error is Rejection {
        // If erasing fails, the next use is rejected again and erases the credential then.
        try? await erase()
      }
      let message = await fallbackMessage(for: error)
      return .usePassword(Fallback(message: message, error: error))
    }
  }

  /// Returns the text to show above the password field, or nil if the user needs no explanation.
  private func fallbackMessage(for error: any Error) async -> String? {
    if let rejection = error as? Rejection {
      return rejection.message
    }
    if let refusal = error as? Refusal {
      return await fallbackMessage(forRefusal: refusal)
    }
    if Task.isCancelled {
      return nil
    }
    return options.texts.fallback
  }

  private func fallbackMessage(forRefusal refusal: Refusal) async -> String? {
    switch refusal.reason {
    case .notEnabled, .cancelled, .passwordChosen:
      return nil
    case .noReader:
      return options.texts.noReader
    case .tooManyAttempts, .readerError, .timedOut, .serviceUnavailable:
      return options.texts.fallback
    case .enrollmentChanged:
      let machine = try? await client.status()
      if machine?.support == .notEnrolled {
        return options.texts.noFingerLeft
      }
      return refusal.message
    default:
      return refusal.message
    }
  }
}
