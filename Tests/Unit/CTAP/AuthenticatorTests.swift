import FingerKeyCBOR
import FingerKeyCTAPSamples
import FingerKeyCore
import FingerKeyCrypto
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyWebAuthn
import Testing

@testable import FingerKeyCTAP

/// What the authenticator asks of the service. Real clients check the cryptography in the system tests.
@EventLoop
final class AuthenticatorTests: PasskeyService {
  private typealias Samples = CTAPSamples

  private var calls: [String] = []
  private var refusal: Refusal?
  private var lastCreation: PasskeyCreation?
  private var passkeys: [PasskeyPayload] = []
  private var now: Duration = .zero
  private lazy var authenticator: Authenticator? = Authenticator(service: self) { [unowned self] in now }

  // MARK: The service

  func authorize(_ authorization: PasskeyAuthorization) throws(Refusal) {
    calls.append("touch to \(authorization.operation.rawValue)")
    if let refusal { throw refusal }
  }

  func find(_ ids: [[UInt8]], site: String) -> [[UInt8]] { ids.filter { $0 == [1] } }

  func create(_ creation: PasskeyCreation) -> PasskeyResponse {
    calls.append("create")
    lastCreation = creation
    return PasskeyResponse(passkey: PasskeyPayload(id: [1], site: creation.site), authenticatorData: [], signature: [])
  }

  func sign(_ signing: PasskeySigning) -> [PasskeyResponse] {
    calls.append("sign")
    return passkeys.map { PasskeyResponse(passkey: $0, authenticatorData: [], signature: []) }
  }

  func list() -> [PasskeyPayload] { passkeys }
  func rename(displayName: String) { calls.append("rename") }
  func delete() { calls.append("delete") }

  // MARK: The client

  init() {
    passkeys = [UInt8(1), 2].map { number in
      var passkey = PasskeyPayload(id: [number], site: "example.org")
      passkey.userHandle = [number]
      passkey.isDiscoverable = true
      return passkey
    }
  }

  private func failure(of request: [UInt8], on channel: UInt32 = 1) async -> CTAPError? {
    let reply = await authenticator?.respond(to: request, on: channel) ?? [CTAPError.other.rawValue]
    return CTAPError(rawValue: reply[0])
  }

  private func result(of request: [UInt8]) async throws -> Parameters {
    let reply = try #require(await authenticator?.respond(to: request, on: 1))
    try #require(reply[0] == 0)
    return try Parameters(#require(CBOR(decoding: reply.dropFirst())))
  }

  /// Gets a token, and returns the proof for a message.
  private func proof(permissions: Int, site: String? = "example.org", of message: [UInt8] = Samples.hash)
    async throws -> CBOR
  {
    let client = try #require(KeyAgreement())
    let agreement = try await result(of: Samples.request(0x06, [1: 2, 2: 2]))
    let keys = try SharedKeys(client, clientPoint: COSEKey.point(in: required(agreement.map(1))), pinProtocol: .two)
    let reply = try await result(of: Samples.token(permissions: permissions, site: site, clientPoint: client.point))
    let token = try #require(PINProtocol.two.decrypt(try required(reply.bytes(2)), key: keys.aesKey))
    return .bytes(try #require(Hashes.hmac(Secret(message), key: token)).unprotectedBytes)
  }

  // MARK: Tests

  @Test func aTokenServesOneOperationForItsOwnSite() async throws {
    let proof = try await proof(permissions: 2)
    #expect(await failure(of: Samples.get(site: "example.com", [6: proof, 7: 2])) == .pinAuthInvalid)
    #expect(await failure(of: Samples.make([8: proof, 9: 2])) == .pinAuthInvalid)
    #expect(await failure(of: Samples.get([6: .bytes(Samples.hash), 7: 2])) == .pinAuthInvalid)
    #expect(await failure(of: Samples.get([6: proof, 7: 2])) == nil)
    #expect(await failure(of: Samples.get([6: proof, 7: 2])) == .pinAuthInvalid)
    #expect(calls == ["touch to sign-in", "sign"])
  }

  @Test func aProbeSignsNothingAndKeepsTheToken() async throws {
    let proof = try await proof(permissions: 3)
    let probe: [CBOR: CBOR] = [5: .map(["up": .bool(false)]), 6: proof, 7: 2]
    #expect(await failure(of: Samples.get(probe)) == .noCredentials)
    let withList = probe.merging([3: .array([Samples.descriptor([9]), Samples.descriptor([1])])]) { $1 }
    let reply = try await result(of: Samples.get(withList))
    #expect(reply.entries[1] == Samples.descriptor([1]))
    let authenticatorData = try required(reply.bytes(2))
    #expect(authenticatorData[32] == 0)

    #expect(await failure(of: Samples.get([6: proof, 7: 2])) == .pinAuthInvalid)
    #expect(await failure(of: Samples.make([8: proof, 9: 2])) == nil)
    #expect(calls == ["touch to create", "create"])
  }

  @Test func furtherAccountsGoOnlyToTheSameClientAndOnlySoon() async throws {
    #expect(try await result(of: Samples.get()).entries[5] == 2)
    #expect(await failure(of: [0x08], on: 2) == .notAllowed)
    #expect(try await result(of: [0x08]).entries[1] == Samples.descriptor([2]))
    #expect(await failure(of: [0x08]) == .notAllowed)

    _ = try await result(of: Samples.get())
    now += .seconds(30)
    #expect(await failure(of: [0x08]) == .notAllowed)
  }

  @Test func aDeletionNeedsATouchOfItsOwn() async throws {
    let details = CBOR.map([2: Samples.descriptor([1])])
    let proof = try await proof(permissions: 4, site: nil, of: [6] + details.encoded)
    let deletion = Samples.request(0x0A, [1: 6, 2: details, 3: 2, 4: proof])
    let otherDeletion = Samples.request(0x0A, [1: 6, 2: .map([2: Samples.descriptor([2])]), 3: 2, 4: proof])
    #expect(await failure(of: otherDeletion) == .pinAuthInvalid)
    refusal = Refusal(.cancelled)
    #expect(await failure(of: deletion) == .operationDenied)
    refusal = nil
    #expect(await failure(of: deletion) == nil)
    #expect(await failure(of: deletion) == .noCredentials)
    #expect(await failure(of: [0x07]) == .operationDenied)
    #expect(calls == ["touch to list", "touch to delete", "touch to delete", "delete"])
  }

  @Test(arguments: [".dummy", "make.me.blink", "dummy"])
  func choosingTheDeviceStoresNothing(site: String) async throws {
    #expect(await failure(of: Samples.make(site: site)) == .pinNotSet)
    _ = try await proof(permissions: 2)
    #expect(await failure(of: Samples.make(site: site)) == .pinNotSet)
    #expect(calls == ["touch to select", "touch to sign-in"])
  }

  @Test(arguments: [Reason.notLocal, .busy, .notAllowed, .notEnabled, .serviceUnavailable, .keyLost])
  func aRefusalThatTheUserHasNotChosenLeavesOtherKeysAlone(reason: Reason) async {
    refusal = Refusal(reason)
    #expect(await failure(of: Samples.get()) == .notAllowed)
    #expect(calls == ["touch to sign-in"])
  }

  @Test func aNameIsShortTextWhateverTheSiteSends() async {
    let name = "\u{1B}[2J" + String(repeating: "é", count: 100)
    #expect(await failure(of: Samples.make([3: .map(["id": .bytes([1]), "name": .text(name)])])) == nil)
    #expect(lastCreation?.account == "\u{FFFD}[2J" + String(repeating: "é", count: 29))
  }

  private nonisolated static let mistakes: [([UInt8], CTAPError)] = [
    ([0x55], .invalidCommand),
    ([0x01], .missingParameter),
    ([0x01, 0x80], .unexpectedType),
    ([0x01, 0xA1], .invalidCBOR),
    ([UInt8](repeating: 0x04, count: 4097), .requestTooLarge),
    (Samples.make([1: .bytes([1])]), .invalidLength),
    (Samples.make([2: .map(["id": 1])]), .unexpectedType),
    (Samples.make(site: "exämple.org"), .invalidParameter),
    (Samples.make(site: "example.org and more"), .invalidParameter),
    (Samples.make([3: .map(["id": .bytes([UInt8](repeating: 0, count: 65))])]), .invalidLength),
    (Samples.make([4: .array([.map(["type": "public-key", "alg": -8])])]), .unsupportedAlgorithm),
    (Samples.make([6: .map(["credProtect": 4])]), .invalidParameter),
    (Samples.make([7: .map(["up": .bool(false)])]), .invalidOption),
    (Samples.make([8: .bytes([1])]), .missingParameter),
    (Samples.make([8: .bytes([1]), 9: 3]), .invalidParameter),
    (Samples.get([3: .array([CBOR](repeating: Samples.descriptor([1]), count: 101))]), .limitExceeded),
    (Samples.get([5: .map(["rk": .bool(true)])]), .unsupportedOption),
    (Samples.request(0x06, [1: 2, 2: 3]), .invalidSubcommand),
    (Samples.token(permissions: 2, site: "a.org", clientPoint: [UInt8](repeating: 4, count: 65)), .invalidParameter),
    (Samples.token(permissions: 2, site: nil, clientPoint: [UInt8](repeating: 4, count: 65)), .missingParameter),
    (Samples.token(permissions: 7, site: "a", clientPoint: [UInt8](repeating: 4, count: 65)), .unauthorizedPermission),
    (Samples.request(0x41, [1: 1]), .tokenRequired),
  ]

  @Test(arguments: mistakes)
  func aMalformedRequestGetsItsErrorAndNoPrompt(request: [UInt8], expected: CTAPError) async {
    #expect(await failure(of: request) == expected)
    #expect(calls == [])
  }
}
