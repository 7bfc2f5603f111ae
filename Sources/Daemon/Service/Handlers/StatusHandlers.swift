import FingerKeyCore
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault
import Fprint

/// `GetStatus`: what can be known without a touch.
@EventLoop
struct StatusHandlers {
  /// What fprintd says about the readers.
  private struct ReaderFindings {
    var names: [String] = []
    /// Why no reader suits the user, if none does.
    var refusal: Refusal?
    var frozenService: SystemService?

    var support: StatusPayload.SupportValue {
      if names.isEmpty { return .noReader }
      if refusal?.reason == .notEnrolled { return .notEnrolled }
      return .ready
    }
  }

  private static let tpmCheckTimeout: Duration = .seconds(8)

  let store: UserStateStore
  let readers: ReaderSelector
  let sealingKeys: SealingKeyProvider

  func getStatus(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = GetStatusArguments(call.arguments)
    let state = try store.refresh(for: call)
    var status = try storedStatus(of: call.owner, in: state)

    // The TPM works while fprintd is being asked.
    var tpmCheck: Pending<Void>?
    if arguments.checksTPM {
      tpmCheck = sealingKeys.startTPMCheck(for: call, in: state)
    }

    if arguments.includesReaders {
      // A scan begins with a write, so a full disk has to show here as well.
      if !state.userState.records.isEmpty {
        try store.update(for: call, durable: false) { _ in }
      }
      let findings = await examineReaders(for: call, in: state)
      add(findings, to: &status)
    }

    // After waiting for a frozen program, the caller has no time left to wait for the TPM.
    if let tpmCheck, status.frozen == nil {
      do {
        try await tpmCheck.value(timeout: Self.tpmCheckTimeout)
      } catch {
        status.tpmError = WireText(error)
      }
    }
    call.answer([.dictionary(status.fields)])
  }

  /// The part of the status that needs neither fprintd nor the TPM.
  private func storedStatus(
    of owner: Owner,
    in state: RequestState
  ) throws(Refusal) -> StatusPayload {
    var status = StatusPayload()
    status.user = owner.name
    status.signIn = signInValue(of: state.userState)
    status.obstacle = state.refusal(for: AccessRequest(.use, .signIn))
    status.misses = state.userState.misses.count
    status.triesLeft = state.triesLeft
    status.needsPassword = needsPassword(state.userState)
    status.fingers = try fingers(of: owner, in: state)
    status.enrollment = state.policyInput.enrollment?.hexadecimal
    status.protection = state.settings.chosenTPM == nil ? .hostKey : .tpm
    status.listsKeys = state.settings.listsKeys
    if let settingsError = state.settingsError {
      status.settingsError = WireText(settingsError.detail)
    }
    if state.printStoreFault != nil {
      status.printStoreError = WireText(state.explain(Refusal(.enrollmentUnknown)))
    }
    return status
  }

  private func signInValue(of userState: UserState) -> StatusPayload.SignInValue {
    guard let record = userState.records[.signIn] else { return .off }
    if record.binding == nil { return .revoked }
    return .on
  }

  private func needsPassword(_ userState: UserState) -> Bool {
    if userState.misses.isLockedOut { return true }
    if userState.misses.pause != nil { return true }
    return userState.hasIdleRecord
  }

  // MARK: Readers

  private func examineReaders(for call: IdentifiedCall, in state: RequestState) async -> ReaderFindings {
    var findings = ReaderFindings()
    do {
      try await readers.withChoice(for: call, in: state, alwaysListsPrints: true) { fprintd, choice in
        findings.names = fprintd.readers.map(\.name)
        if case .failure(let refusal) = choice {
          findings.refusal = refusal
        }
      }
    } catch {
      findings.refusal = Refusal(fprint: error)
      findings.frozenService = error.frozen
    }
    return findings
  }

  private func add(_ findings: ReaderFindings, to status: inout StatusPayload) {
    status.readers = findings.names
    status.support = findings.support
    if let service = findings.frozenService {
      status.frozen = WireText(service.frozenMessage)
    }

    guard let readerRefusal = findings.refusal else { return }
    // As in a real sign-in, the policy's refusal ranks first, except for an unreadable print store.
    if let policyRefusal = status.obstacle, policyRefusal.reason != .enrollmentUnknown { return }
    status.obstacle = readerRefusal
  }

  // MARK: Fingers

  /// A finger that is enrolled on two readers is one entry.
  private func fingers(of owner: Owner, in state: RequestState) throws(Refusal) -> [FingerPayload] {
    guard let enrollment = state.enrollment else { return [] }
    let trusted = try store.withVault { vault throws(VaultError) in
      try vault.trustedPrints(of: owner)
    }
    let present = try store.printDigests(in: state, of: owner)

    let allFingers = Set((trusted + present).map(\.finger))
    return allFingers.sorted().map { finger in
      let prints = enrollment.prints.filter { $0.finger == finger }
      let change = change(
        from: trusted.filter { $0.finger == finger },
        to: present.filter { $0.finger == finger })
      return FingerPayload(finger: finger, enrolled: prints.map(\.date).max(), change: change)
    }
  }

  /// A finger is the same only if each of its prints was trusted.
  private func change(
    from trusted: [TrustedPrint],
    to present: [TrustedPrint]
  ) -> FingerPayload.ChangeValue {
    if present.isEmpty { return .removed }
    if trusted.isEmpty { return .added }
    if Set(present).isSubset(of: trusted) { return .same }
    return .replaced
  }
}
