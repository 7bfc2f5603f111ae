import FingerKeyCBOR
import FingerKeyCore
import FingerKeyCrypto
import FingerKeyProtocol
import FingerKeySystem

/// A CTAP 2.1 authenticator for one user, on any transport. It translates requests, and fingerkeyd decides them.
///
/// It takes one request at a time.
@EventLoop
package final class Authenticator {
  typealias Reply = Replies.Reply

  /// The rest of a result that CTAP sends one entry at a time.
  private struct Remainder {
    let channel: UInt32
    let isOfAssertions: Bool
    var replies: ArraySlice<Reply>
    let expiry: Duration
  }

  private static let success: UInt8 = 0
  private static let remainderLifetime: Duration = .seconds(30)
  /// Our prompt handles misses and offers the password. At zero, a browser would call the device blocked.
  private static let reportedRetries: Int = 3

  package private(set) var isWaitingForUser: Bool = false
  let service: any PasskeyService
  let agreement: KeyAgreement
  var token: Token?
  private let now: () -> Duration
  private var remainder: Remainder?

  /// Fails if libcrypto does.
  package init?(service: any PasskeyService, now: @escaping () -> Duration = timeSinceBoot) {
    guard let agreement = KeyAgreement() else { return nil }
    self.service = service
    self.agreement = agreement
    self.now = now
  }

  /// Returns the status byte and the result. Cancelling the task ends a prompt.
  ///
  /// - Parameter channel: Tells the clients of one transport apart.
  package func respond(to message: [UInt8], on channel: UInt32) async -> [UInt8] {
    if let token, token.hasExpired(at: now()) {
      self.token = nil
    }
    do {
      let reply = try await handle(CTAPRequest(message), on: channel)
      return reply.isEmpty ? [Self.success] : [Self.success] + CBOR.map(reply).encoded
    } catch {
      return [error.rawValue]
    }
  }

  /// Drops the token, and whatever else was kept for a client to fetch.
  package func forgetResults() {
    token = nil
    remainder = nil
  }

  private func handle(_ request: CTAPRequest, on channel: UInt32) async throws(CTAPError) -> Reply {
    switch request {
    case .getInfo:
      return Replies.info
    case .makeCredential(let request):
      return try await makeCredential(request, on: channel)
    case .getAssertion(let request):
      return try first(of: await getAssertions(request, on: channel), areAssertions: true, on: channel)
    case .getNextAssertion:
      return try next(isAssertion: true, on: channel)
    case .clientPIN(.getKeyAgreement):
      return [1: COSEKey.encode(agreement.point, for: .ecdh)]
    case .clientPIN(.getToken(let request)):
      return [2: .bytes(try await makeToken(for: request, on: channel))]
    case .clientPIN(.getRetries):
      return [5: .integer(Self.reportedRetries)]
    case .manageCredentials(let request):
      if case .next = request.action { return try next(isAssertion: false, on: channel) }
      return try first(of: await manageCredentials(request), areAssertions: false, on: channel)
    case .selection:
      try await select(on: channel)
      return [:]
    case .reset:
      // Any program could ask, and a touch would erase every passkey.
      throw .operationDenied
    }
  }

  // MARK: Asking the user

  /// The service has one grant at a time, so no token for creating or signing outlives this.
  func authorize(_ authorization: PasskeyAuthorization) async throws(CTAPError) {
    remainder = nil
    if token?.request.operation != .list {
      token = nil
    }
    isWaitingForUser = true
    defer { isWaitingForUser = false }
    try await ask { () throws(Refusal) in try await service.authorize(authorization) }
  }

  /// A client that has just got a token needs no second touch to know which device the user means.
  func select(on channel: UInt32) async throws(CTAPError) {
    if token?.channel == channel {
      token = nil
      return
    }
    try await authorize(PasskeyAuthorization(.select))
  }

  func ask<Value>(_ call: () async throws(Refusal) -> Value) async throws(CTAPError) -> Value {
    do {
      return try await call()
    } catch {
      throw CTAPError(error)
    }
  }

  /// Returns the new token, encrypted for its client.
  private func makeToken(for request: TokenRequest, on channel: UInt32) async throws(CTAPError) -> [UInt8] {
    let keys = try SharedKeys(agreement, clientPoint: request.clientPoint, pinProtocol: request.pinProtocol)
    let isForList = request.operation == .list
    token = nil
    try await authorize(PasskeyAuthorization(request.operation, site: isForList ? nil : request.site))

    var newToken = Token(for: request, on: channel, at: now())
    if isForList {
      let passkeys = try await ask { () throws(Refusal) in try await service.list() }
      newToken.passkeys = passkeys.filter { $0.isDiscoverable && (request.site ?? $0.site) == $0.site }
    }
    guard let encrypted = request.pinProtocol.encrypt(newToken.secret, key: keys.aesKey) else { throw .other }
    token = newToken
    return encrypted
  }

  // MARK: Results with several entries

  private func first(of replies: [Reply], areAssertions: Bool, on channel: UInt32) throws(CTAPError) -> Reply {
    guard let first = replies.first else { throw .noCredentials }
    let expiry = now() + Self.remainderLifetime
    remainder = Remainder(channel: channel, isOfAssertions: areAssertions, replies: replies.dropFirst(), expiry: expiry)
    return first
  }

  private func next(isAssertion: Bool, on channel: UInt32) throws(CTAPError) -> Reply {
    guard let current = remainder, current.channel == channel else { throw .notAllowed }
    guard current.isOfAssertions == isAssertion, now() < current.expiry else { throw .notAllowed }
    guard let reply = remainder?.replies.popFirst() else { throw .notAllowed }
    return reply
  }
}
