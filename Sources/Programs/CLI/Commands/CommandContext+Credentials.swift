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

  /// Shows the result of deleting an app's credential.
  func reportDeletion(
    for app: AppID,
    existed: Bool,
    ifExisted deletedMessage: Message,
    ifMissing missingMessage: Message
  ) throws {
    let json: JSON = ["app": app.name, "existed": existed]
    if existed {
      try console.result(deletedMessage, json)
    } else {
      try console.result(missingMessage, json)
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
