import FingerKey
import FingerKeyCommandSyntax
import FingerKeyJSON
import FingerKeyMessages

// What the token commands and the key commands have in common.

extension CommandContext {
  /// The app that the command line names. The parser requires one for every command that calls this.
  func namedApp() throws(Refusal) -> AppID {
    guard let app = invocation.app else { throw Refusal(.invalid) }
    return app
  }

  /// Releases an app's token after a touch, or after the account password if `--password` is given.
  func releaseToken(of app: AppID) async throws -> Token {
    let account = invocation.text(.account)
    if invocation.has(.password) {
      try await requirePasswordCouldOpenToken(of: app)
      return try await client.token(for: app, account: account, password: readPassword(), prompt: prompt)
    }
    do {
      return try await client.token(for: app, account: account, prompt: prompt)
    } catch {
      guard error.isAboutFinger, let token = try? await client.state(of: app).token else { throw error }
      guard token.isLasting, !token.isRevoked else { throw error }
      if error.details.isEmpty { throw error }
      throw Refusal(error.reason, details: error.details + [LastingCommandMessage.usePasswordOption])
    }
  }

  /// Nobody should type a password that cannot help.
  private func requirePasswordCouldOpenToken(of app: AppID) async throws(Refusal) {
    guard let token = try await client.state(of: app).token else { throw Refusal(.notEnabled, of: .token) }
    if let revocation = token.revocation { throw revocation }
    guard token.allowsPassword else { throw Refusal(.notAllowed, TokenMessage.needsTouch) }
  }

  /// Shows the result of deleting an app's credential.
  func reportDeletion(
    for app: AppID,
    existed: Bool,
    ifExisted deletedMessage: Message,
    ifMissing missingMessage: Message
  ) async throws {
    let json: JSON = ["app": app.name, "existed": existed]
    if existed {
      try console.result(deletedMessage, json)
    } else {
      try console.result(missingMessage, json)
      await noteSimilarName()
    }
  }

  /// Shows the credentials of one kind.
  ///
  /// The last column shows why a credential was erased, or else the result of `lastCell`.
  func listCredentials(
    of kind: CredentialKind,
    lastHeading: Message,
    ifEmpty emptyNote: Message,
    lastCell: (Credential) -> String
  ) async throws {
    var rows: [Console.ResultRow] = []
    for credential in try await client.credentials() where credential.kind == kind {
      let cells = [
        credential.appName,
        credential.account ?? Layout.emptyCell,
        Layout.date(credential.lastUsed),
        credential.revocationLabel?.text ?? lastCell(credential),
      ]
      rows.append(Console.ResultRow(cells: cells, json: credential.json))
    }
    try console.table(
      headings: [
        CredentialCommandMessage.appHeading,
        CredentialCommandMessage.accountHeading,
        CredentialCommandMessage.lastUsedHeading,
        lastHeading,
      ],
      rows: rows,
      ifEmpty: emptyNote)
  }
}
