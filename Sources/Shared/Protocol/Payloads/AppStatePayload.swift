import FingerKeyCore
import FingerKeyDBus

/// The result of `GetApp`.
package struct AppStatePayload: Equatable, Sendable {
  /// The kinds of credential that `GetApp` reports, in its order.
  package static let reportedKinds: [StoredKind] = StoredKind.allCases.filter { kind in
    kind.rules.scope == .app && kind.publicKind != nil
  }

  package var lastAccount: String?
  package var isDeclined: Bool = false
  package var credentials: [CredentialPayload] = []

  package init() {}

  package init(_ fields: BusDictionary) {
    lastAccount = fields[.lastAccount]?.string
    isDeclined = fields[.declined]?.bool ?? false
    let entries = fields[.credentials]?.dictionaries ?? []
    credentials = entries.compactMap(CredentialPayload.init)
  }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.lastAccount] = lastAccount.map(BusValue.string)
    fields[.declined] = .bool(isDeclined)
    fields[.credentials] = .dictionaries(credentials.map(\.fields))
    return fields
  }
}
