import FingerKey
import FingerKeyCommandSyntax
import FingerKeyJSON
import FingerKeyMessages
import FingerKeySystem

/// `ssh create`, `ssh public`, `ssh list` and `ssh delete`.
@EventLoop
struct SSHKeyCommands {
  let context: CommandContext

  func create() async throws {
    let key = try await context.client.createSSHKey(
      named: context.namedApp().name,
      requireHardware: context.invocation.has(.requireHardware),
      prompt: context.prompt)
    try context.console.result(LastingCommandMessage.madeSSHKey(name: key.name, fingerprint: key.fingerprint), key.json)
    if let protection = key.protection {
      context.console.note([protection.lastingWarning, LastingCommandMessage.keepSecondKey].text)
    }
    context.console.suggest(.advice(LastingCommandMessage.afterSSHKey(name: key.name)))
  }

  func showPublic() async throws {
    guard let key = try await namedKey() else { throw Refusal(.notEnabled, for: .sshKey) }
    if let revocation = key.revocation { throw revocation }
    try context.console.result(key.authorizedKey, key.json)
  }

  func list() async throws {
    let rows = try await context.client.sshKeys().map { key in
      let cells = [key.name, key.fingerprint, Layout.date(key.lastUsed), key.stateLabel.text]
      return Console.ResultRow(cells: cells, json: key.json)
    }
    try context.console.table(
      headings: [
        LastingCommandMessage.nameHeading,
        LastingCommandMessage.fingerprintHeading,
        CredentialCommandMessage.lastUsedHeading,
        LastingCommandMessage.stateHeading,
      ],
      rows: rows,
      ifEmpty: LastingCommandMessage.noSSHKeys)
  }

  func delete() async throws {
    let name = try context.namedApp().name
    if context.isInteractive, let key = try await namedKey(), key.revocation == nil {
      try await context.confirm(LastingCommandMessage.confirmErasingSSHKey(name: name))
    }
    let existed = try await context.client.deleteSSHKey(named: name)
    let message =
      existed ? LastingCommandMessage.deletedSSHKey(name: name) : LastingCommandMessage.noSSHKeyToDelete(name: name)
    try context.console.result(message, ["name": name, "existed": existed])
    if !existed {
      await context.noteSimilarName()
    }
  }

  private func namedKey() async throws(Refusal) -> SSHKey? {
    let name = try context.namedApp().name
    return try await context.client.sshKeys().first { $0.name == name }
  }
}

extension SSHKey {
  fileprivate var stateLabel: Message {
    if let revocation { return CredentialCommandMessage.erased(reason: revocation.reason.rawValue) }
    if let suspension { return LastingCommandMessage.suspended(reason: suspension.reason.rawValue) }
    return LastingCommandMessage.ready
  }

  fileprivate var json: JSON {
    [
      "name": name,
      "public_key": authorizedKey,
      "fingerprint": fingerprint,
      "created": created,
      "last_used": lastUsed,
      "protection": protection?.rawValue,
      "suspended": suspension?.reason.rawValue,
      "revoked": revocation?.reason.rawValue,
      "message": (revocation ?? suspension)?.message,
    ]
  }
}
