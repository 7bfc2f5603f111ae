import FingerKeySystem

/// The credentials that a change to the fingers has revoked or suspended, and that the user has been told about.
///
/// `fingerkey-prompt` announces all others. The list only prevents a notification, so a failure to save it is ignored.
package struct KnownRevocations: Sendable {
  private static let fileName: String = "known-revocations"
  private static let suspensionsFileName: String = "known-suspensions"
  /// How many are remembered. This is four times as many credentials as a user can have.
  private static let capacity: Int = 1024

  private let folder: StateFolder?

  package init(in folder: StateFolder? = .ofUser) {
    self.folder = folder
  }

  /// Picks the credentials that a change to the fingers has revoked without the user being told.
  ///
  /// If one of our own programs is changing the fingers, this waits until it has finished.
  package func unknown(among credentials: [Credential]) async -> [Credential] {
    let revoked = credentials.filter(Self.isRevokedByFingerChange)
    if revoked.isEmpty { return [] }
    guard let folder else { return revoked }
    await EventLoop.offload { folder.waitUntilReleased() }
    let knownLines = Set(folder.lines(of: Self.fileName))
    return revoked.filter { !knownLines.contains(Self.line(for: $0)) }
  }

  /// Remembers that the user has been told about those of `credentials` that a change to the fingers has revoked.
  package func add(_ credentials: [Credential]) {
    guard let folder else { return }
    let revokedLines = credentials.filter(Self.isRevokedByFingerChange).map(Self.line)
    if revokedLines.isEmpty { return }
    let otherLines = folder.lines(of: Self.fileName).filter { !revokedLines.contains($0) }
    let newestLines = (otherLines + revokedLines).suffix(Self.capacity)
    try? folder.write(lines: Array(newestLines), to: Self.fileName)
  }

  /// Picks the credentials that a change to the fingers has suspended without the user being told.
  ///
  /// If one of our own programs is changing the fingers, this waits until it has finished.
  package func unknownSuspensions(among credentials: [LastingCredential]) async -> [LastingCredential] {
    let suspended = credentials.filter(Self.isSuspendedByFingerChange)
    if suspended.isEmpty { return [] }
    guard let folder else { return suspended }
    await EventLoop.offload { folder.waitUntilReleased() }
    let knownLines = Set(folder.lines(of: Self.suspensionsFileName))
    return suspended.filter { !knownLines.contains(Self.suspensionLine(for: $0)) }
  }

  /// Remembers that the user has been told about those of `credentials` that a change to the fingers has suspended.
  package func addSuspensions(_ credentials: [LastingCredential]) {
    let suspendedLines = Self.suspensionLines(for: credentials)
    updateSuspensions { knownLines in knownLines.union(suspendedLines) }
  }

  /// Forgets the suspensions that have ended, so that the next one of the same credential is announced.
  ///
  /// - Parameter credentials: All of the user's lasting credentials, as they have just been listed.
  package func forgetEndedSuspensions(among credentials: [LastingCredential]) {
    let suspendedLines = Self.suspensionLines(for: credentials)
    updateSuspensions { knownLines in knownLines.intersection(suspendedLines) }
  }

  /// Runs a change to the fingers whose effect the user has agreed to, and remembers what it has revoked or suspended.
  package func expect<Failure>(
    askingService client: Client,
    during change: () async throws(Failure) -> Void
  ) async throws(Failure) {
    let hold = folder?.hold()
    defer { hold?.release() }
    var failure: Failure?
    do {
      try await change()
    } catch {
      failure = error
    }
    // A change that failed or was cancelled may have deleted a print. A new task is not cancelled with this one.
    let listing = EventLoop.start { await addAll(askingService: client) }
    await listing.value
    if let failure { throw failure }
  }

  private func addAll(askingService client: Client) async {
    guard let credentials = try? await client.credentials() else { return }
    add(credentials)
    guard let lasting = try? await client.lastingCredentials(among: credentials) else { return }
    addSuspensions(lasting)
  }

  private func updateSuspensions(_ update: (Set<String>) -> Set<String>) {
    guard let folder else { return }
    let knownLines = Set(folder.lines(of: Self.suspensionsFileName))
    let newLines = update(knownLines)
    if newLines == knownLines { return }
    try? folder.write(lines: newLines.sorted(), to: Self.suspensionsFileName)
  }

  private static func isSuspendedByFingerChange(_ credential: LastingCredential) -> Bool {
    credential.suspension?.reason == .enrollmentChanged
  }

  private static func suspensionLines(for credentials: [LastingCredential]) -> [String] {
    credentials.filter(isSuspendedByFingerChange).map(suspensionLine)
  }

  private static func suspensionLine(for credential: LastingCredential) -> String {
    let kind: StoredKind =
      switch credential.kind {
      case .token: .token
      case .sshKey: .sshKey
      case .passkeys: .passkeys
      }
    return "\(kind.rawValue) \(credential.name)"
  }

  private static func isRevokedByFingerChange(_ credential: Credential) -> Bool {
    credential.revocation?.reason == .enrollmentChanged
  }

  /// The time tells a credential from the one that later takes its place. An app id has no line break.
  private static func line(for credential: Credential) -> String {
    "\(credential.created) \(credential.kind.rawValue) \(credential.app?.name ?? "")"
  }
}
