import FingerKey
import FingerKeyCommandSyntax
import FingerKeyJSON
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem

/// `passkey enable`, `passkey disable`, `passkey list` and `passkey delete`.
@EventLoop
struct PasskeyCommands {
  let context: CommandContext

  private var client: Client { context.client }
  private var console: Console { context.console }

  func enable() async throws {
    try await client.enablePasskeys()
    try console.result(PasskeyCommandMessage.enabled, ["passkeys_enabled": true])
    console.note(PasskeyCommandMessage.livesOnlyHere)

    // Passkeys are on by now, so the command succeeds even without this advice.
    guard let status = try? await client.status() else { return }
    console.note(status.protection.lastingWarning)
    switch status.support {
    case .noReader: console.warn(PasskeyCommandMessage.noReader.text)
    case .notEnrolled: console.warn(PasskeyCommandMessage.noFinger.text)
    case .ready, nil: break
    }
  }

  func disable() async throws {
    try await client.disablePasskeys()
    try console.result(PasskeyCommandMessage.disabled, ["passkeys_enabled": false])
  }

  func list() async throws {
    let status = try await client.passkeyStatus()
    let rows = try await client.passkeys().map { passkey in
      Console.ResultRow(cells: passkey.cells, json: passkey.json(given: status))
    }
    try console.table(headings: Passkey.headings, rows: rows, ifEmpty: PasskeyCommandMessage.noPasskeys)
    if let suspension = status.suspension {
      console.warn(suspension.message)
    }
    if !status.isEnabled {
      console.note(PasskeyMessage.areOff)
    }
  }

  func delete() async throws {
    var passkeys = try await client.passkeys()
    if let site = context.invocation.site {
      passkeys = try PasskeySelection(site: site, account: context.invocation.siteAccount).pick(from: passkeys)
    }
    let takesNewest = context.invocation.has(.newest)
    // Of two that were made in one second, the newer is listed first.
    if takesNewest, let newest = passkeys.max(by: { $0.created < $1.created }) {
      passkeys = [newest]
    }
    if passkeys.isEmpty {
      try console.result(PasskeyCommandMessage.noPasskeys, ["deleted": 0])
      return
    }

    let table = Layout.columns([Passkey.headings.map(\.text)] + passkeys.map(\.cells))
    context.explain([PasskeyCommandMessage.wouldErase(count: passkeys.count).text] + table.map { "  " + $0 })
    try await context.confirm(PasskeyCommandMessage.confirmErasing)

    let takesAll = context.invocation.has(.all) && !takesNewest
    let count = try await erase(takesAll ? nil : passkeys.map(\.id))
    try console.result(PasskeyCommandMessage.erased(count: count), ["deleted": count])
  }

  private func erase(_ ids: [[UInt8]]?) async throws -> Int {
    if context.invocation.has(.password) {
      return try await client.deletePasskeys(ids, password: context.readPassword(), prompt: context.prompt)
    }
    do {
      return try await client.deletePasskeys(ids, prompt: context.prompt)
    } catch {
      guard error.allowsErasingByPassword, !error.details.isEmpty else { throw error }
      throw Refusal(error.reason, details: error.details + [PasskeyCommandMessage.usePasswordOption])
    }
  }
}

extension Passkey {
  fileprivate static let headings: [Message] = [
    PasskeyCommandMessage.siteHeading,
    CredentialCommandMessage.accountHeading,
    PasskeyCommandMessage.kindHeading,
    PasskeyCommandMessage.createdHeading,
    CredentialCommandMessage.lastUsedHeading,
  ]

  fileprivate var cells: [String] {
    [site, account.isEmpty ? Layout.emptyCell : account, kindLabel.text, Layout.date(created), Layout.date(lastUsed)]
  }

  private var kindLabel: Message {
    if isReplaced { return PasskeyCommandMessage.replaced }
    return isDiscoverable ? PasskeyCommandMessage.discoverable : PasskeyCommandMessage.notDiscoverable
  }

  fileprivate func json(given status: PasskeyStatus) -> JSON {
    [
      "site": site,
      "account": account,
      "display_name": displayName,
      "id": id.hexadecimal,
      "discoverable": isDiscoverable,
      "replaced": isReplaced,
      "created": created,
      "last_used": lastUsed,
      "protection": protection.rawValue,
      "passkeys_enabled": status.isEnabled,
      "suspended": status.suspension?.reason.rawValue,
      "message": status.suspension?.message,
    ]
  }
}
