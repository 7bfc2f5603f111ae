import FingerKeyCore
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

/// The key that seals one credential's secret.
struct SealingKey: Sendable {
  let key: Secret
  /// The key as the TPM wrapped it. Nil for the host key, which all credentials without a TPM share.
  let wrapped: [UInt8]?

  var protection: Protection { wrapped == nil ? .hostKey : .tpm }
}

/// A credential's secret, opened after a match.
struct UnsealedCredential {
  let record: CredentialRecord
  let sealed: Sealed
  let key: SealingKey
  let parts: [Secret]
}

/// Work that runs while the finger is on its way.
@EventLoop
struct Pending<Value: Sendable> {
  fileprivate let outcome: Mailbox<Result<Value, Refusal>> = Mailbox()

  /// Waits for it, once.
  func value(within patience: Duration? = nil) async throws(Refusal) -> Value {
    guard let result = await outcome.next(until: patience.map { timeSinceBoot() + $0 }) else {
      throw Refusal(Task.isCancelled ? .cancelled : .keyUnavailable)
    }
    return try result.get()
  }
}

extension Settings {
  /// Where the device exists but does not work, storing fails. It never quietly falls back to the host key.
  var chosenTPM: TPM? {
    switch tpm {
    case .off: nil
    case .auto: File.exists(at: "/dev/tpmrm0") ? TPM(tcti: "device:/dev/tpmrm0") : nil
    case .tcti(let text): TPM(tcti: text)
    }
  }
}

/// Gets the keys that seal secrets, from the TPM or the host key. The TPM works off the loop, one job at a time.
@EventLoop
final class SealingKeyProvider {
  private let store: UserStateStore
  private var lastJob: Task<Void, Never>?

  init(store: UserStateStore) { self.store = store }

  /// For a new credential: a key of its own, sealed in the TPM where there is one.
  func fresh(for attempt: PromptSession) throws(Refusal) -> Pending<SealingKey> {
    let (request, settings) = (attempt.request, attempt.settings)
    guard let tpm = settings.chosenTPM else {
      return try hostKey(
        for: attempt, isAllowed: !settings.requiresTPM && request.options.flag(.requireHardware) != true)
    }
    let key = try store.withVault { _ throws(VaultError) in try Crypto.random(Crypto.keySize) }
    return prepare(for: request, losing: nil) { () throws(TPMError) in
      SealingKey(key: key, wrapped: try tpm.seal(key, pcrs: settings.tpmPCRs))
    }
  }

  /// The key of the credential that is to be used.
  func existing(for attempt: PromptSession) throws(Refusal) -> Pending<SealingKey> {
    let sealed = try stored(attempt)
    guard let wrapped = sealed?.wrappedKey else {
      return try hostKey(for: attempt, isAllowed: !attempt.settings.requiresTPM)
    }
    let tpm = attempt.settings.chosenTPM
    return prepare(for: attempt.request, losing: sealed.map { (attempt.ask.id, $0) }) { () throws(TPMError) in
      guard let tpm else { throw .unavailable }
      return SealingKey(key: try tpm.unseal(wrapped), wrapped: wrapped)
    }
  }

  /// Tries storing a secret, and finding the storage key of the user's oldest one. It changes nothing.
  /// Nil where the host key would seal it, and for a caller who must not keep the TPM busy.
  func check(for request: IdentifiedCall, _ snapshot: RequestState) -> Pending<Void>? {
    guard snapshot.facts.origin.isAtMachine || request.caller.uid == 0 else { return nil }
    let settings = snapshot.settings
    guard let tpm = settings.chosenTPM else {
      guard settings.requiresTPM else { return nil }
      let prepared = Pending<Void>()
      prepared.outcome.post(.failure(Self.tpmIsRequired))
      return prepared
    }
    let inTPM = snapshot.ledger.records.filter { $0.value.protection == .tpm }
    let oldest = inTPM.min { $0.value.created < $1.value.created }
    let wrapped = oldest.flatMap { try? stored($0.key, request.owner) }?.wrappedKey
    return prepare(for: request, losing: nil, endsCall: false) { () throws(TPMError) in
      _ = try tpm.seal(Secret("test"), pcrs: settings.tpmPCRs)
      guard let wrapped else { return }
      // A lost secret is no fault of the TPM. Its next use says so.
      do throws(TPMError) { try tpm.checkStorageKey(of: wrapped) } catch { if error != .lost { throw error } }
    }
  }

  /// Runs a TPM job for the request. If it fails, the prompt ends at once, so that no touch is wasted.
  func prepare<Value: Sendable>(
    for request: IdentifiedCall, losing credential: (id: CredentialID, sealed: Sealed)?, endsCall: Bool = true,
    _ work: @escaping @Sendable () throws(TPMError) -> Value
  ) -> Pending<Value> {
    let prepared = Pending<Value>()
    lastJob = EventLoop.start { [self, lastJob] in
      await lastJob?.value
      guard !request.call.isAnswered else { return }
      do throws(TPMError) {
        prepared.outcome.post(.success(try await EventLoop.offload(work)))
      } catch {
        var refusal = Refusal(tpm: error)
        if error == .lost, let credential { refusal = lose(credential.id, credential.sealed, request) }
        prepared.outcome.post(.failure(refusal))
        if endsCall { request.call.interrupt(refusal) }
      }
    }
    return prepared
  }

  /// Opens the secret. One that does not open under its own key never will, so it is revoked.
  func open(_ attempt: PromptSession, with key: SealingKey, parts count: Int) throws(Refusal) -> UnsealedCredential {
    let (id, request) = (attempt.ask.id, attempt.request)
    let snapshot = try store.look(at: request)
    if let refusal = snapshot.refusal(for: attempt.ask) { throw refusal }
    let sealed = try stored(attempt)
    guard sealed?.wrappedKey == key.wrapped else { throw Self.replaced }
    guard let record = snapshot.ledger.records[id], let sealed,
      let parts = sealed.open(key: key.key, for: id, record, of: request.owner), parts.count == count
    else { throw lose(id, sealed, request) }
    return UnsealedCredential(record: record, sealed: sealed, key: key, parts: parts)
  }

  /// Refuses if the credential is no longer the one that was opened.
  func confirm(_ opened: UnsealedCredential, _ id: CredentialID, of owner: Owner) throws(Refusal) {
    guard try stored(id, owner) == opened.sealed else { throw Self.replaced }
  }

  /// Puts `record` in the snapshot's ledger, with `parts` as its secret.
  func seal(
    _ parts: [Secret], with key: SealingKey, as id: CredentialID, _ record: CredentialRecord, of owner: Owner,
    into snapshot: inout RequestState
  ) throws(Refusal) {
    let sealed = try store.withVault { _ throws(VaultError) in
      try Sealed(parts, key: key.key, wrappedKey: key.wrapped, for: id, record, of: owner)
    }
    (snapshot.ledger.records[id], snapshot.attachment) = (record, .secret(sealed, of: id))
  }

  private static let tpmIsRequired: Refusal = Refusal(
    .keyUnavailable, "A TPM is required for this, and none is in use; use your password.")
  private static let replaced: Refusal = Refusal(.busy, "The credential was replaced just now; try again.")

  private func hostKey(for attempt: PromptSession, isAllowed: Bool) throws(Refusal) -> Pending<SealingKey> {
    let prepared = Pending<SealingKey>()
    if isAllowed {
      prepared.outcome.post(.success(SealingKey(key: try store.withVault { $0.hostKey.sealingKey }, wrapped: nil)))
    } else {
      attempt.obstacle = Self.tpmIsRequired
      prepared.outcome.post(.failure(Self.tpmIsRequired))
    }
    return prepared
  }

  private func lose(_ id: CredentialID, _ sealed: Sealed?, _ request: IdentifiedCall) -> Refusal {
    do throws(Refusal) {
      guard try stored(id, request.owner) == sealed else { return Self.replaced }
      try store.look(at: request) { $0.ledger.revoke(id, because: .keyLost) }
      return Refusal(.keyLost, for: id.kind)
    } catch {
      return error
    }
  }

  private func stored(_ attempt: PromptSession) throws(Refusal) -> Sealed? {
    try stored(attempt.ask.id, attempt.request.owner)
  }

  private func stored(_ id: CredentialID, _ owner: Owner) throws(Refusal) -> Sealed? {
    try store.withVault { vault throws(VaultError) in try vault.secret(of: id, owner) }
  }
}

extension Refusal {
  fileprivate init(tpm error: TPMError) {
    switch error {
    case .ownerPassword:
      self.init(
        .keyUnavailable,
        "The TPM has an owner password, which keeps fingerkey from making its storage key; "
          + "use your password, and see “A TPM with an owner password” in the troubleshooting guide.")
    case .noPersistentKey:
      self.init(
        .keyUnavailable,
        "The TPM's storage key was removed or replaced; use your password, and put the key back or remove the app's "
          + "entry with `fingerkey token delete` or `fingerkey key delete`.")
    case .lost, .unavailable, .pcrChanged: self.init(.keyUnavailable)
    }
  }
}
