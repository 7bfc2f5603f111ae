import FingerKeyCore
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeyVault

// Call these only after `refresh`, which first sets aside what the user's name has stored under another uid.

extension UserStateStore {
  func passkeyCount(of owner: Owner) throws(Refusal) -> Int {
    try withVault { vault throws(VaultError) in
      try vault.passkeyCount(of: owner)
    }
  }

  /// The passkeys with this site and one of these ids. Nil stands for any.
  func passkeys(of owner: Owner, site: String?, ids: [[UInt8]]? = nil) throws(Refusal) -> [StoredPasskey] {
    let passkeys = try withVault { vault throws(VaultError) in
      try vault.passkeys(of: owner, site: site)
    }
    guard let ids else { return passkeys }
    let wanted = Set(ids)
    return passkeys.filter { wanted.contains($0.details.id) }
  }

  func requireRoomForPasskey(of owner: Owner, site: String?) throws(Refusal) {
    guard try passkeyCount(of: owner) < Limits.passkeysPerUser else {
      throw Refusal(.tooLarge, PasskeyMessage.tooMany(limit: Limits.passkeysPerUser))
    }
    guard try passkeys(of: owner, site: site).count < Limits.passkeysPerSite else {
      throw Refusal(.tooLarge, PasskeyMessage.tooManyForSite(limit: Limits.passkeysPerSite))
    }
  }
}
