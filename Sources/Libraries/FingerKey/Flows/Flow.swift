import FingerKeySystem

/// What the three flows have in common: one credential of one app, its offer, and the way back to the password.
struct Flow: Sendable {
  enum Kind: Sendable {
    case session, wallet, key
  }

  /// A wallet's key is a token with this account. An app has one token, and neither flow may take the other's.
  static let walletAccount: String = "fingerkey:wallet"

  let kind: Kind
  let app: AppID
  let requiresHardware: Bool
  let options: FlowOptions
  let client: Client

  private var credentialKind: CredentialKind { kind == .key ? .key : .token }

  /// This flow's credential, even if it was revoked.
  private func record(in state: AppState) -> Credential? {
    if kind == .key { return state.key }
    return state.token.flatMap { ($0.account == Self.walletAccount) == (kind == .wallet) ? $0 : nil }
  }

  func credential() async throws(Refusal) -> Credential? { record(in: try await client.state(of: app))?.ifLive }

  func status() async -> FlowStatus {
    guard let state = try? await client.state(of: app), let machine = try? await client.status() else {
      return FlowStatus(state: .unavailable, message: options.texts.noReader, credential: nil, lastAccount: nil)
    }
    let record = record(in: state)
    let (condition, message) = describe(record, on: machine)
    return FlowStatus(state: condition, message: message, credential: record?.ifLive, lastAccount: state.lastAccount)
  }

  private func describe(_ record: Credential?, on machine: Status) -> (FlowStatus.State, String?) {
    // The other obstacles are about system sign-in, or soon pass.
    if let obstacle = machine.obstacle, [.disabledByAdmin, .accountLocked, .notLocal].contains(obstacle.reason) {
      return (.unavailable, obstacle.message)
    }
    if let frozen = machine.frozen { return (.unavailable, frozen.message) }
    let lacksHardware = requiresHardware && machine.protection != .tpm && record?.ifLive == nil
    if machine.support == .noReader || lacksHardware { return (.unavailable, options.texts.noReader) }
    if machine.support != .ready {
      return (.notEnrolled, record?.revocation == nil ? Refusal(.notEnrolled).message : options.texts.noFingerLeft)
    }
    return (record?.ifLive == nil ? .ready : .enabled, record?.revocation?.message)
  }

  /// Making a credential ends a remembered no, so the offer comes back whenever one is lost.
  func offer<Failure>(ask: () async -> Bool, enable: () async throws(Failure) -> Void) async throws(Failure) -> Bool {
    guard let state = try? await client.state(of: app), !state.isDeclined, record(in: state)?.ifLive == nil,
      await status().state == .ready
    else { return false }
    guard await ask() else {
      // A no that cannot be stored only brings the offer back. A cancelled question was not answered.
      if !Task.isCancelled { try? await erase(declining: true) }
      return false
    }
    try await enable()
    return true
  }

  /// Refuses what would fail for want of a reader or a finger, or would overwrite the other flow's token.
  func checkCanEnable() async throws(Refusal) {
    let state = try await client.state(of: app)
    if kind != .key, state.token?.ifLive != nil, record(in: state) == nil {
      throw Refusal(.accountMismatch, "\(app) keeps a session or a wallet here already; give each its own app id.")
    }
    let machine = try await client.status()
    if let frozen = machine.frozen { throw frozen }
    switch machine.support {
    case .noReader: throw Refusal(.noReader, options.texts.noReader)
    case .notEnrolled: throw Refusal(.notEnrolled)
    default: return
    }
  }

  /// Runs `body` in a task of its own, so that cancelling cannot cut it short.
  func regardless<Value: Sendable>(_ body: @escaping @Sendable () async -> Value) async -> Value {
    await EventLoop.start { await body() }.value
  }

  func erase(declining: Bool = false) async throws(Refusal) {
    let failure = await regardless { () -> Refusal? in
      do throws(Refusal) {
        // The other flow's token stays. With none in sight, one from a former uid may still be there.
        let state = try await client.state(of: app)
        if kind == .key || state.token == nil || record(in: state) != nil {
          _ = kind == .key ? try await client.deleteKey(for: app) : try await client.deleteToken(for: app)
        }
        if declining { try await client.update(app, isDeclined: true) }
        return nil
      } catch { return error }
    }
    if let failure { throw failure }
  }

  /// Runs `body` if there is a credential, and turns every failure into a way to the password.
  func use<Value>(_ body: (Credential) async throws -> Value) async -> Outcome<Value> {
    let record: Credential?
    do { record = self.record(in: try await client.state(of: app)) } catch {
      // Most likely fingerkey is not installed, which is nothing to tell the user.
      return .usePassword(Fallback(message: nil, error: error))
    }
    return await attempt {
      guard let record else { throw Refusal(.notEnabled, of: credentialKind) }
      if let revocation = record.revocation { throw revocation }
      return try await body(record)
    }
  }

  func attempt<Value>(_ body: () async throws -> Value) async -> Outcome<Value> {
    do { return .signedIn(try await body()) } catch {
      // If this fails, the next use is rejected again and erases it then.
      if error is Rejection { try? await erase() }
      return .usePassword(Fallback(message: await message(for: error), error: error))
    }
  }

  private func message(for error: any Error) async -> String? {
    if let rejection = error as? Rejection { return rejection.message }
    guard let refusal = error as? Refusal else { return Task.isCancelled ? nil : options.texts.fallback }
    switch refusal.reason {
    case .notEnabled, .cancelled, .passwordChosen: return nil
    case .noReader: return options.texts.noReader
    case .tooManyAttempts, .readerError, .timedOut, .serviceUnavailable: return options.texts.fallback
    case .enrollmentChanged:
      return (try? await client.status())?.support == .notEnrolled ? options.texts.noFingerLeft : refusal.message
    default: return refusal.message
    }
  }
}

extension Credential {
  fileprivate var ifLive: Credential? { revocation == nil ? self : nil }

  /// By its bytes, as the service compares them.
  func belongs(to other: String) -> Bool { account?.utf8.elementsEqual(other.utf8) == true }
}
