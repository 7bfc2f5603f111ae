import FingerKey
import FingerKeyJSON

// What the token and key commands have in common.

extension CommandContext {
  func reportDeletion(of kind: CredentialKind, _ app: AppID, _ existed: Bool) throws {
    let what = "\(kind.rawValue) of \(app)"
    try console.result(
      existed ? "Deleted the \(what)." : "There is no \(what), so there is nothing to delete.",
      ["app": app.name, "existed": existed])
  }

  /// The `last` column shows `cell`, or why the credential was erased.
  func listCredentials(
    of kind: CredentialKind, last: String, addWith command: String, cell: (Credential) -> String?
  ) async throws {
    let rows = try await client.credentials().filter { $0.kind == kind }.map { credential in
      let end: String
      if let reason = credential.revocation?.reason {
        end = reason == .expired ? "expired" : "erased: " + reason.rawValue
      } else {
        end = cell(credential) ?? "-"
      }
      let cells = [credential.app?.name ?? "?", credential.account ?? "-", Layout.date(credential.lastUsed), end]
      return (cells, JSON(members: credential.members))
    }
    try console.table(
      ["APP", "ACCOUNT", "LAST USED", last], rows,
      ifEmpty: "No \(kind.rawValue) is stored; add one with `fingerkey \(command) APP`.")
  }
}

extension Credential {
  var members: [(String, (any JSONValue)?)] {
    [
      ("app", app?.name), ("account", account), ("created", created), ("last_used", lastUsed), ("expires", expires),
      ("protection", protection?.rawValue), ("key_id", publicKey?.id), ("revoked", revocation?.reason.rawValue),
      ("message", revocation?.message),
    ]
  }
}
