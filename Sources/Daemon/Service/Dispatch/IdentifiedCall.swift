import FingerKeyCore
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

/// A call whose caller has been identified, and may speak of the account that it names.
@EventLoop
final class IdentifiedCall {
  let call: Call
  let caller: Caller
  let owner: Owner
  let options: MethodOptions
  private(set) var claims: PAMCallerClaims = PAMCallerClaims()
  /// As it was last read. A method that does not depend on it takes the screen to be unlocked.
  private(set) var screenLock: ScreenLock = .unknown
  /// Whether a login by finger would leave something of the user's locked. It is assumed until it has been read.
  var homeNeedsPassword: Bool = true
  /// A locker does not wait for logind. If it should stop being one, the lock is unknown and so refuses.
  private var skipsScreenLock: Bool = false
  private let arguments: BusMessage
  private let bus: Bus
  private let host: any Platform
  private let accounts: Accounts

  init(_ call: Call, _ method: Method, _ arguments: BusMessage, _ options: MethodOptions, service: Service)
    async throws(Refusal)
  {
    self.call = call
    self.arguments = arguments
    self.options = options
    bus = service.bus
    host = service.host
    accounts = service.accounts
    caller = try await Self.identifyCaller(of: call, bus: service.bus, host: service.host)
    guard caller.sandbox == nil || method.isForApps else {
      throw Refusal(.notAllowed, "A sandboxed app cannot do that; use the `fingerkey` command.")
    }

    let first = method.member.firstInput.map { (name: $0, text: arguments[0]?.string) }
    let user = first?.name == "user" ? first?.text : options.text(.user)
    try user?.checkAsLabel(.userName)
    owner = try await service.accounts.owner(named: user, askedBy: caller, isUrgent: method.isUrgent)

    claims.service = first?.name == "service" ? first?.text : options.text(.service)
    (claims.remoteHost, claims.terminal) = (options.text(.remoteHost), options.text(.terminal))
    claims.peer = options.number(.peerUID).map {
      (UInt32(clamping: $0), Int32(clamping: options.number(.peerPID) ?? 0))
    }
    try claims.service?.checkAsLabel(.serviceName)
    if claims.service != nil, method.dependsOnScreenLock, let settings = try? host.settings() {
      skipsScreenLock = host.origin(of: caller, for: owner.uid, claims: claims, settings: settings).mayAskBehindLock
    }
    if method.dependsOnScreenLock { await readScreenLock() } else { screenLock = .unlocked }
    if let interruption = call.interruption { throw interruption }
  }

  /// Reads again the facts that have to be waited for, so that the next decision rests on new ones.
  func readSlowFacts() async throws(Refusal) {
    let lock = EventLoop.start { await self.readScreenLock() }
    try await readAccount()
    await lock.value
  }

  func readAccount() async throws(Refusal) { try await accounts.readAgain(owner) }

  func readScreenLock() async {
    guard !skipsScreenLock else { return }
    let answer = await host.screenLock(of: owner.uid, asking: bus)
    if !Task.isCancelled { screenLock = answer }
  }

  /// `GetConnectionCredentials` would be one call. But its answer may hold a file descriptor, which this connection
  /// refuses, and dbus-broker then disconnects us.
  private static func identifyCaller(of call: Call, bus: Bus, host: any Platform) async throws(Refusal) -> Caller {
    let userQuestion = bus.start("GetConnectionUnixUser", on: .driver, [.string(call.sender)])
    let processQuestion = bus.start("GetConnectionUnixProcessID", on: .driver, [.string(call.sender)])
    let uid = try? await userQuestion.reply()[0]?.integer.flatMap(UInt32.init(exactly:))
    let pid = try? await processQuestion.reply()[0]?.integer.flatMap(Int32.init(exactly:))
    if let interruption = call.interruption { throw interruption }
    guard let uid, let pid, pid > 0, let caller = host.caller(uid: uid, pid: pid) else {
      throw Refusal(.notAllowed, "The calling program cannot be identified; start it again.")
    }
    return caller
  }

  /// The app that the first argument names. A sandboxed caller can name only itself.
  func app() throws(Refusal) -> AppID {
    let app = try AppID(validating: arguments[0]?.string ?? "")
    guard mayKnow(of: app) else {
      throw Refusal(.notAllowed, "A sandboxed app can use only its own credentials; use the app id \(caller.program).")
    }
    return app
  }

  var firstNumber: Int? { arguments[0]?.integer }

  /// The second argument, held to the same rules as the option of that name.
  func secondText(as option: MethodOption) throws(Refusal) -> String {
    try option.check(arguments[1] ?? .other)
    return arguments[1]?.string ?? ""
  }

  func mayKnow(of app: AppID?) -> Bool { caller.sandbox == nil || caller.sandbox == app }

  /// The `ay` argument, which is never empty. `what` names it in a refusal.
  func bytes(_ what: String, limit: Int) throws(Refusal) -> Secret {
    guard let bytes = arguments.values.lazy.compactMap(\.bytes).first, !bytes.isEmpty else {
      throw Refusal(.invalid, "The \(what) is empty; give at least one byte.")
    }
    guard bytes.count <= limit else {
      throw Refusal(.tooLarge, "The \(what) is over \(limit) bytes; give a shorter one.")
    }
    return bytes
  }
}
