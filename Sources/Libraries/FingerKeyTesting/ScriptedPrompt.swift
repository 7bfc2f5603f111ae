import FingerKey
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// One prompt of the scripted service. It makes its checks in the real service's order.
@EventLoop
struct ScriptedPrompt {
  /// Makes the call's results after a match. It gets the binding for a new credential.
  typealias ScriptedRelease = (inout ScriptedState, Binding) throws(Refusal) -> [BusValue]

  let service: ScriptedService
  let options: TouchOptions
  let progress: (@Sendable (TouchProgress) -> Void)?

  /// Plays the script up to a match or a refusal.
  func run(
    for request: AccessRequest,
    requiresHardware: Bool = false,
    release: ScriptedRelease
  ) async throws(Refusal) -> [BusValue] {
    let changes = Mailbox<Bool>()
    try service.withState { state throws(Refusal) in
      try state.refreshAndRequire(request)
      guard state.openPromptChanges == nil else { throw Refusal(.busy) }
      try state.requireReader(named: options.reader)
      try state.requireTPM(for: request, requiresHardware: requiresHardware)
      state.openPromptChanges = changes
      state.promptReasons.append(options.reason ?? "")
    }
    defer { service.withState { $0.openPromptChanges = nil } }

    var misses = 0
    reportWaiting(misses: misses)
    while !Task.isCancelled {
      switch takeNextEvent() {
      case .match:
        return try commit(request, release: release)
      case .miss:
        misses += 1
        try countMiss(misses, for: request)
      case .badScan:
        report(.retry(hint: ReaderMessage.tryAgain))
      case .wait:
        try await waitUntilCancelled(request, changes: changes)
      case .refusal(let reason):
        throw Refusal(reason, for: request.id.kind)
      }
    }
    throw Refusal(.cancelled)
  }

  /// Uses a token or a key after a touch, or after the account password if the call brings it.
  func use(
    _ id: CredentialID,
    _ use: UseOptions,
    release: ScriptedRelease
  ) async throws(Refusal) -> [BusValue] {
    guard let password = use.password else {
      let request = AccessRequest(.use, id, account: use.account)
      return try await run(for: request, release: release)
    }

    let request = AccessRequest(.useByPassword, id, account: use.account)
    try service.withState { state throws(Refusal) in
      // Only a credential that the password would open may be used to try a password.
      let refusal = state.userState.reviewAndCheck(request, given: state.policyInput)
      if let refusal, !refusal.reason.isLiftedByPassword { throw refusal }
      try state.acceptPassword(password)
      try state.refreshAndRequire(request)
      try state.requireTPM(for: request, requiresHardware: false)
    }
    return try commit(request, release: release)
  }

  /// As in the real service, no other call comes between the decision and the answer.
  private func commit(
    _ request: AccessRequest,
    release: ScriptedRelease
  ) throws(Refusal) -> [BusValue] {
    try service.withState { state throws(Refusal) in
      try state.commitMatch(for: request, release: release)
    }
  }

  private func takeNextEvent() -> ScriptedReaderEvent {
    service.withState { state in
      if state.steps.isEmpty { return .refusal(.timedOut) }
      return state.steps.removeFirst().event
    }
  }

  /// Counts this prompt's miss number `misses`, and throws if there may be no further try.
  private func countMiss(_ misses: Int, for request: AccessRequest) throws(Refusal) {
    try service.withState { state throws(Refusal) in
      state.userState.misses.add(under: state.policySettings, at: state.now)
      try state.refreshAndRequire(request)
    }
    let triesLeft = triesLeft(misses: misses)
    guard triesLeft > 0 else { throw Refusal(.tooManyAttempts) }
    report(.miss(triesLeft: triesLeft))
    reportWaiting(misses: misses)
  }

  /// Throws as soon as a change makes the policy refuse the request.
  private func waitUntilCancelled(
    _ request: AccessRequest,
    changes: Mailbox<Bool>
  ) async throws(Refusal) {
    while await changes.next() != nil {
      try service.withState { state throws(Refusal) in
        try state.refreshAndRequire(request)
      }
    }
  }

  private func triesLeft(misses: Int) -> Int {
    let allowedByPolicy = service.withState { $0.triesLeft }
    guard let attempts = options.attempts else { return allowedByPolicy }
    return min(attempts - misses, allowedByPolicy)
  }

  private func reportWaiting(misses: Int) {
    let payload = ProgressPayload.waiting(
      on: ScriptedState.readerName,
      isSwipe: false,
      for: nil,
      triesLeft: triesLeft(misses: misses))
    report(payload)
  }

  private func report(_ payload: ProgressPayload) {
    guard let event = TouchProgress(payload) else { return }
    progress?(event)
  }
}
