import FingerKeyCore
import FingerKeyPolicy
import FingerKeySettings
import FingerKeySystem
import Glibc

extension Vault {
  /// Data that is stored in the same transaction as a user's state.
  package enum Attachment {
    case secret(Sealed, of: CredentialID)
    case trustedPrints([TrustedPrint])
    case passkey(PasskeyChange)
  }

  /// Stores the differences between `old` and `new`, either all of them or none.
  ///
  /// The secret of a credential that is revoked, deleted or replaced is erased from the database and
  /// its journal. This always writes, even if nothing differs, so it also proves that a write works.
  /// Unless the change is `durable`, a power cut may undo it.
  package func save(
    _ new: UserState,
    over old: UserState,
    of owner: Owner,
    with attachments: [Attachment] = [],
    durable: Bool
  ) throws(VaultError) {
    var writer = UserStateWriter(database: database, owner: owner)
    try database.transaction(durable: durable) { () throws(VaultError) in
      try writer.storeUser(new)
      try writer.storeCredentials(new.records, over: old.records)
      try writer.eraseSetAsideCredentials(new.formerUIDCredentials, over: old.formerUIDCredentials)
      try writer.storeApps(new.apps, over: old.apps)
      for attachment in attachments {
        try writer.store(attachment)
      }
    }
    if writer.hasErasedSecret {
      // The change is already stored. If this fails, the next purge or the next start does it.
      try? purgeJournal()
    }
    updateSignInHint(new.records[.signIn], over: old.records[.signIn], of: owner)
  }

  /// Keeps an empty file for each user whose sign-in is enabled and not revoked.
  private func updateSignInHint(
    _ new: CredentialRecord?,
    over old: CredentialRecord?,
    of owner: Owner
  ) {
    if new?.state == old?.state { return }
    let path = directory + ServiceLocations.signInMarkerPrefix + owner.name
    if new?.binding == nil {
      unlink(path)
    } else {
      _ = try? File(path, flags: O_CREAT)
    }
  }
}
