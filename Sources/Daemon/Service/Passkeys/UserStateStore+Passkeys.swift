import FingerKeyCore
import FingerKeyMessages
import FingerKeyPolicy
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

  /// Makes or removes the record that a user's passkeys share. It does nothing once there is a passkey.
  ///
  /// An empty record protects nothing. So a first passkey, like a first SSH key, trusts the fingers of its own time.
  func prepareRecordOfPasskeys(for operation: PasskeyOperation, of call: IdentifiedCall) throws(Refusal) {
    _ = try refresh(for: call)
    guard try passkeyCount(of: call.owner) == 0 else { return }
    try update(for: call, durable: false) { state throws(Refusal) in
      let input = state.policyInput
      guard operation == .create else {
        // A record that can be used may belong to a creation that is under way.
        let isRevoked = state.userState.revocation(of: .passkeys, given: input) != nil
        let isSuspended = state.userState.suspension(of: .passkeys, given: input) != nil
        if isRevoked || isSuspended {
          state.userState.records[.passkeys] = nil
        }
        return
      }

      if input.resetIsForced { throw Refusal(.passwordChanged, RefusalMessage.resetRequired) }
      guard let enrollment = input.enrollment else { throw state.explain(Refusal(.enrollmentUnknown)) }
      let binding = Binding(machine: input.machine, enrollment: enrollment, password: nil)
      var record = CredentialRecord(binding, given: input)
      record.configure(account: nil, lifetime: nil, allowsPassword: true, isLasting: true)
      state.userState.records[.passkeys] = record
    }
  }
}
