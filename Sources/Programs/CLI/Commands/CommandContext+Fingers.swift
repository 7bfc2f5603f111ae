import FingerKey
import FingerKeyCommandSyntax
import FingerKeyMessages
import FingerKeySystem
import Fprint

// What the commands that read or change the fingers have in common.

extension CommandContext {
  /// Reads the user's prints on each reader that `--reader` allows. The reader with the most prints comes first.
  ///
  /// It throws if there is no such reader, so the result is never empty.
  func readPrints() async throws -> [ReaderPrints] {
    let readers = try await chosenReaders()
    return try await withPermissionToReadPrints {
      var allPrints: [ReaderPrints] = []
      for reader in readers {
        let prints = try await Fprintd().prints(on: reader, of: otherUser)
        allPrints.append(prints)
      }
      return allPrints.sorted { $0.count > $1.count }
    }
  }

  /// Runs `body`, which lists or verifies prints. polkit asks for a password only if they are another user's.
  func withPermissionToReadPrints<Value>(
    _ body: @EventLoop () async throws -> Value
  ) async throws -> Value {
    if otherUser == nil { return try await body() }
    return try await PolkitAgent.withAgent(body)
  }

  /// Shows what a change to the fingers will revoke, and what it will suspend. Returns whether there is either.
  func explainRevocations() async throws -> Bool {
    let credentials: [Credential]
    let lasting: [LastingCredential]
    do {
      credentials = try await client.credentials()
      lasting = try await client.lastingCredentials(among: credentials)
    } catch {
      if error.reason == .cancelled { throw error }
      explain(FingerCommandMessage.revocationsUnknown)
      return false
    }
    let revoked = credentials.filter { !$0.isRevoked && !$0.isLasting }
    let suspended = lasting.filter(\.trustsFingers)
    if revoked.isEmpty, suspended.isEmpty { return false }

    var lines = revoked.isEmpty ? [] : [FingerCommandMessage.changeRevokes.text]
    for credential in revoked {
      lines.append("  - " + revocationWarning(for: credential).text)
    }
    explain(lines + suspended.lines(under: LastingCommandMessage.changeSuspends))
    return true
  }

  /// Runs a change to the fingers. The desktop does not announce revocations that the user has just agreed to.
  func changeFingers(
    revokingCredentials: Bool,
    _ change: @EventLoop () async throws -> Void
  ) async throws {
    // Another user has agreed to nothing.
    guard revokingCredentials, otherUser == nil else {
      return try await change()
    }
    try await KnownRevocations().expect(askingService: client) {
      try await change()
    }
  }

  private func revocationWarning(for credential: Credential) -> Message {
    switch credential.kind {
    case .signIn: FingerCommandMessage.revokesSignIn
    case .token: FingerCommandMessage.revokesToken(app: credential.appName)
    case .key: FingerCommandMessage.revokesKey(app: credential.appName)
    }
  }

  /// A reader whose whole name is given is preferred to readers whose names only contain that text.
  private func chosenReaders() async throws -> [Reader] {
    let readers = try await Fprintd().readers()
    if readers.isEmpty { throw FprintError(.noReader) }
    guard let wanted = invocation.text(.reader) else { return readers }

    let exactMatches = readers.filter { $0.name.lowercased() == wanted.lowercased() }
    if !exactMatches.isEmpty { return exactMatches }
    let partialMatches = readers.filter { $0.name.containsIgnoringCase(wanted) }
    if !partialMatches.isEmpty { return partialMatches }
    throw Refusal(.noReader, UsageMessage.unknownReader(typed: wanted.quoted))
  }
}
