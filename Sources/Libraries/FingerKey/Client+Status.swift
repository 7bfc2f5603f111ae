import FingerKeyDBus
import FingerKeyProtocol

extension Client {
  /// Reports what is on, what is blocked, and why. It never prompts.
  ///
  /// - Parameter readers: Whether to ask about readers too, which starts fprintd.
  /// - Returns: The status for this process and its user.
  /// - Throws: Only the refusals that any call can throw.
  public func status(readers: Bool = true) async throws(Refusal) -> Status {
    var options = BusDictionary()
    options[option: .readers] = .bool(readers)
    return try await status(options: options)
  }

  /// Reports the status after the service has tried the TPM, which can take seconds.
  package func statusWithTPMCheck() async throws(Refusal) -> Status {
    var options = BusDictionary()
    options[option: .checkTPM] = .bool(true)
    return try await status(options: options)
  }

  /// Lists the user's credentials, revoked ones too. It never prompts and gives no secret.
  ///
  /// - Returns: Sign-in first, and then the credentials of apps in the order of their ids.
  /// - Throws: Only the refusals that any call can throw.
  public func credentials() async throws(Refusal) -> [Credential] {
    let reply = try await call(.listCredentials)
    let entries = reply.first?.dictionaries ?? []
    return entries.compactMap { Credential($0) }
  }

  /// Reads the user's latest audit events. It never prompts.
  ///
  /// - Parameter limit: How many events to read. The service gives at most 1000.
  /// - Returns: The events, oldest first.
  /// - Throws: `serviceUnavailable` if the journal cannot be read.
  public func log(limit: Int = 50) async throws(Refusal) -> [AuditEvent] {
    var options = BusDictionary()
    options[option: .limit] = .count(limit)
    let reply = try await call(.getLog, options: options)
    let entries = reply.first?.dictionaries ?? []
    return entries.map(AuditEvent.init)
  }

  /// Counts the user's audit events of the last 30 days. It never prompts.
  ///
  /// - Returns: The counts, and the ratios that follow from them.
  /// - Throws: `serviceUnavailable` if the journal cannot be read.
  public func statistics() async throws(Refusal) -> Statistics {
    let reply = try await call(.getStatistics)
    return Statistics(reply.first?.dictionary ?? [:])
  }

  private func status(options: BusDictionary) async throws(Refusal) -> Status {
    let reply = try await call(.getStatus, options: options)
    return Status(reply.first?.dictionary ?? [:])
  }
}
