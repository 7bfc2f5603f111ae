import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

/// Finds out who is calling, and whether that caller may make a call about the account it names.
@EventLoop
struct CallIdentifier {
  let bus: Bus
  let platform: any Platform
  let accounts: AccountCache
  let readers: ReaderSelector
  let store: UserStateStore

  func identify(
    _ call: ActiveCall,
    _ arguments: CallArguments
  ) async throws(Refusal) -> IdentifiedCall {
    let rules = arguments.method.rules
    let caller = try await findCaller(of: call)
    if caller.sandbox != nil, !rules.isOpenToSandboxes {
      throw Refusal(.notAllowed, ServiceMessage.notForSandboxedApps)
    }

    if isLikelyToScan(arguments, from: caller) {
      readers.connectEarly(for: call)
    }
    let owner = try await findOwner(of: arguments, from: caller)
    let declaration = HostDeclaration(try PAMHostOptions(arguments))
    let client = try findClient(arguments.clientPID, of: owner)

    let screenLock: ScreenLockReading
    if !rules.dependsOnScreenLock {
      screenLock = .notNeeded
    } else if mayAskBehindLock(caller, declaration, for: owner) {
      screenLock = .skipped
    } else {
      screenLock = .read(await platform.screenLock(of: owner.uid, asking: bus))
    }
    try call.requireNotInterrupted()

    return IdentifiedCall(
      call,
      arguments: arguments,
      caller: caller,
      client: client,
      owner: owner,
      declaration: declaration,
      screenLock: screenLock,
      identifier: self)
  }

  /// Asks the bus for the caller's uid and pid.
  ///
  /// `GetConnectionCredentials` would need only one call. But its reply may hold a file descriptor,
  /// which this connection refuses, and dbus-broker then disconnects the service.
  private func findCaller(of call: ActiveCall) async throws(Refusal) -> Caller {
    let sender: [BusValue] = [.string(call.sender)]
    let uidCall = bus.start("GetConnectionUnixUser", on: .messageBus, sender)
    let pidCall = bus.start("GetConnectionUnixProcessID", on: .messageBus, sender)
    let uidReply = try? await uidCall.reply()
    let pidReply = try? await pidCall.reply()
    try call.requireNotInterrupted()

    let unidentified = Refusal(.notAllowed, ServiceMessage.unidentifiedCaller)
    let uid = uidReply?[0]?.integer.flatMap(UInt32.init(exactly:))
    let pid = pidReply?[0]?.integer.flatMap(Int32.init(exactly:))
    guard let uid else { throw unidentified }
    guard let pid, pid > 0 else { throw unidentified }
    guard let caller = platform.caller(uid: uid, pid: pid) else { throw unidentified }
    return caller
  }

  /// Whether this is sudo or the like, for a user who has sign-in. For anyone else, fprintd is not started.
  private func isLikelyToScan(_ arguments: CallArguments, from caller: Caller) -> Bool {
    guard arguments.method == .signIn, caller.uid == 0 else { return false }
    // A lock screen may wait for hours, and would keep the connection.
    if TouchOptions(arguments).keepsListening { return false }
    guard let name = try? arguments.userName() else { return false }
    return store.hasSignInMarker(for: name)
  }

  private func findOwner(of arguments: CallArguments, from caller: Caller) async throws(Refusal) -> Owner {
    let rules = arguments.method.rules
    guard caller.isPasskeyDevice else {
      guard arguments.uid == nil else { throw Refusal(.notAllowed, PasskeyMessage.onlyForDevice) }
      return try await accounts.findOwner(named: arguments.userName(), for: caller, removesRights: rules.removesRights)
    }
    guard rules.isOpenToPasskeyDevice, let uid = arguments.uid else {
      throw Refusal(.notAllowed, PasskeyMessage.notForDevice)
    }
    return try await accounts.findOwner(uid: uid)
  }

  private func findClient(_ pid: Int32?, of owner: Owner) throws(Refusal) -> AgentClient? {
    guard let pid else { return nil }
    guard let client = platform.client(pid: pid, of: owner.uid) else {
      throw Refusal(.notAllowed, ServiceMessage.unidentifiedCaller)
    }
    return client
  }

  /// Whether the caller is a lock screen or a login program, which need not wait for logind.
  ///
  /// This reading of the settings and the origin allows nothing. It only saves that wait.
  /// `UserStateStore` reads both again for each decision. If the caller is no longer such a program
  /// by then, the policy sees an unknown screen lock, and refuses.
  private func mayAskBehindLock(
    _ caller: Caller,
    _ declaration: HostDeclaration,
    for owner: Owner
  ) -> Bool {
    guard declaration.service != nil else { return false }
    guard let settings = try? platform.settings() else { return false }
    let origin = platform.origin(of: caller, for: owner.uid, declaration: declaration, settings: settings)
    return origin.mayAskBehindLock
  }
}

extension HostDeclaration {
  fileprivate init(_ options: PAMHostOptions) {
    self.init()
    service = options.service
    remoteHost = options.remoteHost
    terminal = options.terminal
    if let uid = options.peerUID {
      peer = (uid: UInt32(clamping: uid), pid: Int32(clamping: options.peerPID ?? 0))
    }
  }
}
