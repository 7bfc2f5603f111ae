import FingerKey
import FingerKeyCommandSyntax
import FingerKeyMessages

/// The passkeys that `passkey delete SITE [ACCOUNT]` names.
struct PasskeySelection {
  let site: String
  let account: String?

  /// Only an exact name selects, because the result is erased. The refusal suggests the nearest name.
  func pick(from passkeys: [Passkey]) throws(Refusal) -> [Passkey] {
    if passkeys.isEmpty { throw Refusal(.notEnabled, PasskeyCommandMessage.noPasskeys) }
    let ofSite = passkeys.filter { $0.site == site }
    if ofSite.isEmpty {
      let nearest = nearestSite(among: passkeys.map(\.site))
      throw Refusal(.notEnabled, PasskeyCommandMessage.unknownSite(typed: site.quoted, nearest: nearest))
    }

    guard let account else { return ofSite }
    let ofAccount = ofSite.filter { $0.account == account }
    if ofAccount.isEmpty {
      let nearest = account.suggestion(from: ofSite.map(\.account))
      let message = PasskeyCommandMessage.unknownAccount(typed: account.quoted, site: site, nearest: "\"\(nearest)\"")
      throw Refusal(.notEnabled, message)
    }
    return ofAccount
  }

  /// A pasted address contains its site, but can be fewer edits away from another one.
  private func nearestSite(among sites: [String]) -> String {
    let contained = sites.filter(site.containsIgnoringCase)
    return site.suggestion(from: contained.isEmpty ? sites : contained)
  }
}
