import FingerKeyMessages
import FingerKeySystem

/// What the three public flows have in common. It manages one credential of one app.
///
/// This file offers and erases the credential. The extensions describe it and sign in with it.
struct CredentialFlow: Sendable {
  let kind: FlowKind
  let app: AppID
  let requiresHardware: Bool
  let options: FlowOptions
  let client: Client

  /// Returns this flow's credential, unless it was revoked.
  func validCredential() async throws(Refusal) -> Credential? {
    let state = try await client.state(of: app)
    return kind.validCredential(in: state)
  }

  /// Asks the user about the finger if it could be turned on, and returns whether it was turned on.
  ///
  /// Creating a credential clears the app's "declined" flag, so the offer comes back whenever one is lost.
  func offer<Failure>(
    ask: () async -> Bool,
    enable: () async throws(Failure) -> Void
  ) async throws(Failure) -> Bool {
    guard await shouldOffer() else {
      return false
    }
    if await ask() {
      try await enable()
      return true
    }
    // A question that was cancelled was not answered.
    if !Task.isCancelled {
      // If the answer cannot be stored, the only result is that the offer comes again.
      try? await erase(markingDeclined: true)
    }
    return false
  }

  private func shouldOffer() async -> Bool {
    guard let state = try? await client.state(of: app) else { return false }
    if state.isDeclined { return false }
    if kind.validCredential(in: state) != nil { return false }
    return await status().state == .ready
  }

  /// Throws if enabling would overwrite another flow's token, or would fail for lack of a reader or a finger.
  func checkCanEnable() async throws(Refusal) {
    let state = try await client.state(of: app)
    if let token = kind.conflictingToken(in: state), token.revocation == nil {
      throw Refusal(.accountMismatch, FlowMessage.tokenOfAnotherFlow(app: app.name))
    }
    let machine = try await client.status()
    if let frozen = machine.frozen {
      throw frozen
    }
    switch machine.support {
    case .noReader:
      throw Refusal(.noReader, options.texts.noReader)
    case .notEnrolled:
      throw Refusal(.notEnrolled)
    case .ready, nil:
      return
    }
  }

  /// Erases this flow's credential. It cannot be cancelled.
  ///
  /// - Parameter markingDeclined: Whether to also record that the user does not want the offer again.
  func erase(markingDeclined: Bool = false) async throws(Refusal) {
    let failure = await withoutCancellation { () -> Refusal? in
      do throws(Refusal) {
        try await deleteCredential()
        if markingDeclined {
          try await client.update(app, isDeclined: true)
        }
        return nil
      } catch {
        return error
      }
    }
    if let failure {
      throw failure
    }
  }

  private func deleteCredential() async throws(Refusal) {
    let state = try await client.state(of: app)
    // The token of another flow stays, and so does a lasting one.
    if kind.conflictingToken(in: state) != nil { return }
    // Delete even if `state` lists nothing. One that was made under a former uid may still be stored.
    switch kind {
    case .session, .wallet:
      try await client.deleteToken(for: app)
    case .key:
      try await client.deleteKey(for: app)
    }
  }

  /// Runs `body` in a task of its own, so that cancelling the caller's task does not interrupt it.
  func withoutCancellation<Value: Sendable>(
    _ body: @escaping @Sendable () async -> Value
  ) async -> Value {
    let task = EventLoop.start { await body() }
    return await task.value
  }
}
