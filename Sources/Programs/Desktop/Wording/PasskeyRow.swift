import FingerKey
import FingerKeyMessages

/// One row of the list of passkeys in the settings window.
package enum PasskeyRow: Equatable, Sendable {
  case passkey(Passkey)
  /// It says that there are more matches, or none.
  case note(Message)

  /// GTK takes seconds to make thousands of rows, so the user searches for the rest.
  package static let mostPasskeys: Int = 10

  /// Lists the passkeys whose site or account contains `search`. Those that were used last come first.
  package static func rows(for passkeys: [Passkey], matching search: String) -> [PasskeyRow] {
    if passkeys.isEmpty { return [] }
    let matches = passkeys.filter { passkey in
      search.isEmpty || passkey.site.containsIgnoringCase(search) || passkey.account.containsIgnoringCase(search)
    }
    if matches.isEmpty { return [.note(PasskeyWindowMessage.noMatch)] }

    let rows = matches.sorted { $0.lastUsed > $1.lastUsed }.prefix(mostPasskeys).map(PasskeyRow.passkey)
    let restCount = matches.count - rows.count
    if restCount == 0 { return rows }
    return rows + [.note(PasskeyWindowMessage.moreMatches(count: restCount))]
  }
}
