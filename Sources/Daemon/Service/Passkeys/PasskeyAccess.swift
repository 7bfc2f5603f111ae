import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// The checks that stand before everything that is done with passkeys: who asks, and what has been granted.
@EventLoop
struct PasskeyAccess {
  static let notGranted: Refusal = Refusal(.notAllowed, PasskeyMessage.notGranted)

  let platform: any Platform
  let store: UserStateStore
  let grants: PasskeyGrants

  // MARK: Who asks

  /// Lets a program that has the device open stand for a call from the device, and returns all such programs.
  ///
  /// udev lets all of the active user's programs open it, also those of an ssh session. Any holder may have
  /// written the request, and each reads the reply, so all of them must be at the machine.
  @discardableResult
  func identifyHolders(for call: IdentifiedCall) async throws(Refusal) -> [Caller] {
    guard call.caller.isPasskeyDevice else { return [] }
    call.deviceOpenings = platform.passkeyDeviceOpenings()
    let holders = await platform.passkeyDeviceHolders(of: call.owner.uid)
    try call.active.requireNotInterrupted()

    let settings = (try? platform.settings()) ?? Settings()
    var localHolders: [Caller] = []
    for holder in holders {
      let origin = platform.origin(of: holder, for: call.owner.uid, declaration: HostDeclaration(), settings: settings)
      // udev and fwupd open every such device for a moment.
      if holder.uid == 0, origin.place == .systemService { continue }
      guard origin.isAtMachine else {
        call.deviceHolder = holder
        let program = PromptText.programName(holder.shortName)
        throw Refusal(.notLocal, PasskeyMessage.remoteHolder(program: program, pid: holder.pid))
      }
      localHolders.append(holder)
    }
    guard let first = localHolders.first else { throw Refusal(.notLocal, PasskeyMessage.noHolder) }
    call.deviceHolder = first
    return localHolders
  }

  /// Looks for the holders again if the device has been opened since the last search. That is rare.
  func recheckHolders(for call: IdentifiedCall) async throws(Refusal) {
    guard call.caller.isPasskeyDevice else { return }
    if call.deviceOpenings == platform.passkeyDeviceOpenings() { return }
    try await identifyHolders(for: call)
  }

  /// Throws unless the caller is where it could get a touch, and the user has turned passkeys on.
  func requireCallerIsAllowed(
    _ call: IdentifiedCall,
    to operation: PasskeyOperation,
    in state: RequestState
  ) throws(Refusal) {
    if let refusal = state.policyInput.origin.refusalOfTouch { throw refusal }
    if isOwnDeletion(operation, by: call) { return }
    guard state.userState.passkeysAreEnabled else { throw Refusal(.notEnabled, PasskeyMessage.areOff) }
  }

  /// A command or a window can delete while passkeys are off, and can give the password itself.
  func isOwnDeletion(_ operation: PasskeyOperation, by call: IdentifiedCall) -> Bool {
    operation == .delete && !call.caller.isPasskeyDevice
  }

  // MARK: Using a grant

  /// Uses up the connection's grant, whatever happens next, and runs `body` if that grant covers this operation.
  ///
  /// `body` must pass its results through `commit`.
  func withGrant(
    for operation: PasskeyOperation,
    site: String? = nil,
    of call: IdentifiedCall,
    _ body: @EventLoop (PasskeyGrants.Entry, RequestState) async throws(Refusal) -> Void
  ) async throws(Refusal) {
    guard let entry = grants.take(for: call) else { throw Self.notGranted }
    defer { grants.end(entry) }
    let grant = entry.grant
    guard grant.request.operation == operation else { throw Self.notGranted }
    if let site, site != grant.request.site { throw Self.notGranted }

    call.deviceHolder = grant.deviceHolder
    call.deviceOpenings = grant.deviceOpenings
    call.passkeySite = grant.request.site
    call.requestDescription = grant.description
    let state = try store.refresh(for: call)
    try require(entry, isValidFor: call, in: state)
    grants.recordProgress(of: entry)
    try await body(entry, state)
  }

  /// Makes the whole decision again, stores what `makeResults` changes, and answers. Nothing waits in between.
  func commit(
    _ entry: PasskeyGrants.Entry,
    for call: IdentifiedCall,
    durable: Bool,
    _ makeResults: (inout RequestState) throws(Refusal) -> [BusValue]
  ) async throws(Refusal) {
    try await recheckHolders(for: call)
    try await call.reloadSlowInputs()
    try call.active.requireNotInterrupted()
    let results = try store.update(for: call, durable: durable) { state throws(Refusal) in
      try require(entry, isValidFor: call, in: state)
      return try makeResults(&state)
    }
    call.answer(results)
  }

  private func require(
    _ entry: PasskeyGrants.Entry,
    isValidFor call: IdentifiedCall,
    in state: RequestState
  ) throws(Refusal) {
    try requireCallerIsAllowed(call, to: entry.grant.request.operation, in: state)
    if let refusal = state.refusal(for: entry.grant.access) { throw refusal }
    guard grants.isValid(entry, in: state) else { throw Self.notGranted }
  }
}
