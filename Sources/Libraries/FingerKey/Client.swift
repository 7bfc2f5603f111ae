import FingerKeyDBus
import FingerKeySystem

/// The fingerkey service, one call for each operation.
///
/// Every failure is a `Refusal` whose message can be shown as it is. Cancelling the task ends a prompt, and is no miss.
public struct Client: Sendable {
  private let user: String?
  /// The time since boot, sleep included.
  let uptime: @Sendable () -> Duration
  private let connect: @EventLoop @Sendable () throws(Refusal) -> any Connection

  /// Acts for the calling user; only root may name another. Uses the system bus, or the bus at `busAddress`.
  public init(user: String? = nil, busAddress: String? = nil) {
    self.init(user: user) { () throws(Refusal) in try BusConnection(address: busAddress) }
  }

  package init(
    user: String?, uptime: @escaping @Sendable () -> Duration = { timeSinceBoot() },
    connect: @escaping @EventLoop @Sendable () throws(Refusal) -> any Connection
  ) {
    self.user = user
    self.uptime = uptime
    self.connect = connect
  }

  /// Never prompts. Asking about readers starts fprintd.
  public func status(readers: Bool = true) async throws(Refusal) -> Status {
    Status(try await call("GetStatus", options: ["readers": .bool(readers)]).first?.dictionary ?? [:])
  }

  /// Also has the service try the TPM, which can take seconds.
  package func statusWithTPMCheck() async throws(Refusal) -> Status {
    Status(try await call("GetStatus", options: ["check-tpm": .bool(true)]).first?.dictionary ?? [:])
  }

  /// Turns system sign-in on: checks the account password, then prompts for a touch.
  ///
  /// Pass the `enrollment` of the status whose fingers the user was shown, so that no other finger is trusted.
  public func enable(password: Secret, enrollment: String?, prompt: Prompt) async throws(Refusal) {
    try await call("Enable", [.bytes(password)], options: ["enrollment": enrollment.map(BusValue.string)], prompt)
  }

  /// Turns system sign-in off. Apps keep their credentials.
  public func disable(password: Secret) async throws(Refusal) { try await call("Disable", [.bytes(password)]) }

  /// Refuses the user's fingers everywhere until the account password is given. It erases nothing.
  public func lock() async throws(Refusal) { try await call("Lock") }

  /// Clears misses, a pause, a lock-out and idleness. It undoes no revocation.
  public func unlock(password: Secret) async throws(Refusal) { try await call("Unlock", [.bytes(password)]) }

  /// Prompts for a counted touch, and returns after a match.
  ///
  /// It releases nothing, so it guards only against someone who cannot change this process. To protect data, keep
  /// its key in a token.
  public func verify(prompt: Prompt) async throws(Refusal) { try await call("Verify", options: [:], prompt) }

  /// Revokes every credential of `user`, erases their secrets, and says how many there were. Only for root.
  @discardableResult
  public func revoke(user: String) async throws(Refusal) -> Int {
    try await Client(user: nil, connect: connect).call("Revoke", [.string(user)]).first?.integer ?? 0
  }

  /// The user's credentials, revoked ones too. Never prompts.
  public func credentials() async throws(Refusal) -> [Credential] {
    (try await call("ListCredentials").first?.dictionaries ?? []).compactMap(Credential.init)
  }

  /// The user's latest audit events, oldest first: at most 1000. Never prompts.
  public func log(limit: Int = 50) async throws(Refusal) -> [AuditEvent] {
    (try await call("GetLog", options: ["limit": .count(limit)]).first?.dictionaries ?? []).map(AuditEvent.init)
  }

  /// Never prompts.
  public func statistics() async throws(Refusal) -> Statistics {
    Statistics(try await call("GetStatistics").first?.dictionary ?? [:])
  }

  /// Makes one call, on a connection of its own unless it is given one.
  @EventLoop
  @discardableResult
  func call(
    _ method: String, _ arguments: [BusValue] = [], options: [String: BusValue?] = [:], _ prompt: Prompt? = nil,
    on shared: (any Connection)? = nil
  ) async throws(Refusal) -> [BusValue] {
    var all = options.merging(prompt?.options ?? [:]) { own, _ in own }.compactMapValues { $0 }
    all["user"] = user.map(BusValue.string)
    let connection = if let shared { shared } else { try connect() }
    defer { if shared == nil { connection.close() } }
    return try await connection.call(method, arguments + [.dictionary(all)], progress: prompt?.progress)
  }

  @EventLoop
  func openConnection() throws(Refusal) -> any Connection { try connect() }
}
