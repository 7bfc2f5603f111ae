import FingerKey
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyProtocol
import FingerKeySystem
import Testing

/// A desk where alice has enabled passkeys and has a system prompt. The test makes the calls of the passkey device.
@EventLoop
final class PasskeyDesk {
  nonisolated static let site: String = "example.org"
  static let browser: Caller = Caller(uid: 1000, pid: 100, program: "/usr/bin/browser", sandbox: nil)
  static let hash: [UInt8] = [UInt8](repeating: 7, count: 32)

  let desk: Desk
  let viewer: Bus
  let device: PasskeyConnection
  private let openedPrompts: Mailbox<(id: UInt64, payload: OpenedPayload)> = Mailbox()

  static func run(_ body: @EventLoop (PasskeyDesk) async throws -> Void) async throws {
    try await Desk.run { desk in
      let unit = try desk.bench.connect()
      try unit.export([PasskeyUnit.refresh], as: PasskeyUnit.target) { $0.reply([]) }
      try await unit.requestName(PasskeyUnit.target.name)
      try await desk.alice.enablePasskeys()

      let passkeys = try PasskeyDesk(desk)
      defer { passkeys.device.close() }
      desk.platform.deviceHolders = [browser]
      try await passkeys.subscribe()
      try await body(passkeys)
    }
  }

  private init(_ desk: Desk) throws {
    self.desk = desk
    viewer = try desk.bench.connect()
    device = try PasskeyConnection(client: desk.client(for: nil), uid: 1000)
    try viewer.subscribe("member='Prompt'") { [openedPrompts] message in
      guard let signal = PromptSignal(message), signal.event == .opened else { return }
      openedPrompts.post((signal.id, OpenedPayload(signal.details)))
    }
  }

  /// Makes calls as one of alice's programs. All others count as the device's.
  @discardableResult
  func asUser<Value>(_ body: @EventLoop () async throws -> Value) async rethrows -> Value {
    desk.platform.callerIsPasskeyDevice = false
    desk.platform.callerUID = 1000
    defer { desk.platform.callerIsPasskeyDevice = true }
    return try await body()
  }

  /// The viewer has to do this again after a restart of the service.
  func subscribe() async throws {
    try await asUser {
      try await viewer.call("Subscribe", on: serviceTarget, [.dictionary(["prompts": .bool(true)])])
    }
  }

  /// The next prompt that the viewer gets.
  func nextPrompt() async throws -> (id: UInt64, payload: OpenedPayload) {
    try #require(await openedPrompts.next(until: timeSinceBoot() + generousTimeout))
  }

  func forgetPrompts() async throws {
    // After this reply, the signals that were sent before have arrived.
    try await viewer.call("Ping", on: serviceTarget.with(interface: "org.freedesktop.DBus.Peer"))
    openedPrompts.clear()
  }

  func authorizing(_ authorization: PasskeyAuthorization) -> Touch<Void> {
    Touch { [device] _, prompt in try await device.authorize(authorization, prompt: prompt) }
  }

  func authorizing(_ operation: PasskeyOperation, site: String = site) -> Touch<Void> {
    authorizing(PasskeyAuthorization(operation, site: site))
  }

  func creation(for account: String = "ann", site: String = site) -> PasskeyCreation {
    var creation = PasskeyCreation(site: site, clientDataHash: Self.hash, userHandle: Array(account.utf8))
    creation.account = account
    creation.isDiscoverable = true
    return creation
  }

  @discardableResult
  func create(_ account: String = "ann", site: String = site) async throws -> [UInt8] {
    try await desk.touch(authorizing(.create, site: site))
    return try await device.create(creation(for: account, site: site)).passkey.id
  }

  /// Uses the grant, and returns the accounts that have signed.
  func sign(site: String = site, ids: [[UInt8]]? = nil) async throws -> [String] {
    var signing = PasskeySigning(site: site, clientDataHash: Self.hash)
    signing.allowedIDs = ids
    return try await device.sign(signing).map(\.passkey.account)
  }

  func signIn(ids: [[UInt8]]? = nil) async throws -> [String] {
    try await desk.touch(authorizing(.signIn))
    return try await sign(ids: ids)
  }

  /// Has the system prompt ask for the password, and returns while it waits.
  func askPassword(
    for operation: PasskeyOperation,
    after reason: Reason
  ) async throws -> (call: Running<Void, TouchProgress>, id: UInt64, payload: OpenedPayload) {
    try await forgetPrompts()
    var authorization = PasskeyAuthorization(operation, site: Self.site)
    authorization.asksPasswordAfter = reason
    let call = desk.begin(authorizing(authorization))
    let prompt = try await nextPrompt()
    return (call, prompt.id, prompt.payload)
  }

  /// Returns the reason why the password was refused, if it was.
  func give(_ password: Secret, for id: UInt64, from connection: Bus? = nil) async -> Reason? {
    await asUser {
      do throws(BusError) {
        let arguments: [BusValue] = [.uint64(id), .bytes(password), .dictionary([:])]
        try await (connection ?? viewer).call("GivePassword", on: serviceTarget, arguments, timeout: generousTimeout)
        return nil
      } catch {
        return Reason(errorName: error.name) ?? .serviceUnavailable
      }
    }
  }
}
