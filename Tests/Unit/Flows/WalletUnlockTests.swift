import FingerKeyTesting
import Testing

struct WalletUnlockTests {
  let service = ScriptedService()
  let key = DataKey()

  var wallet: WalletUnlock {
    WalletUnlock(app: notes, client: service.client)
  }

  func enable() async throws {
    service.script(.match)
    try await wallet.enable(reason: "Enable") { key }
  }

  func unlock() async -> Outcome<DataKey> {
    service.script(.match)
    return await wallet.unlock(reason: "Unlock") { $0 }
  }

  @Test func aTouchGivesTheDataKeyHoweverLongItWasUnused() async throws {
    try await enable()
    service.advance(by: day * 1000)
    #expect(await unlock().value == key)
  }

  @Test func aKeyThatIsForgottenDuringTheOfferIsNotKept() async throws {
    let wallet = wallet
    service.script(.match)
    let reason = await refusalReason {
      try await wallet.offer(key, reason: "Offer") { await wallet.forget() }
    }
    #expect(reason == .cancelled)
    #expect(try await service.client.credentials().isEmpty)
  }

  @Test func onlyARandomKeyOfTheRightSizeCanBeStored() throws {
    #expect(DataKey() != key)
    #expect(try DataKey(unwrapped: key.secret) == key)
    for size in [31, 33] {
      let secret = Secret(Array(1...UInt8(size)))
      #expect(throws: Refusal.self) {
        try DataKey(unwrapped: secret)
      }
    }
  }

  @Test func enablingAndDisablingConfirmTheAppsPassword() async throws {
    await #expect(throws: WrongAppPassword.self) {
      try await wallet.enable(reason: "Enable") { throw WrongAppPassword() }
    }
    #expect(service.prompts.isEmpty)
    try await enable()
    await #expect(throws: WrongAppPassword.self) {
      try await wallet.disable { throw WrongAppPassword() }
    }
    #expect(await unlock().value == key)
    try await wallet.disable {}
    #expect(await unlock().fallback?.reason == .notEnabled)
    #expect(try await !wallet.offer(key, reason: "Offer") { true })
  }

  @Test func hardwareIsRequiredByDefault() async throws {
    service.hasTPM = false
    #expect(try await !wallet.offer(key, reason: "Offer") { true })
    let reason = await refusalReason {
      try await enable()
    }
    #expect(reason == .keyUnavailable)
    let lenient = WalletUnlock(app: notes, requiresHardware: false, client: service.client)
    #expect(try await lenient.offer(key, reason: "Offer") { true })
  }

  @Test func aNewPasswordOrAStaleKeyBringsTheOfferBack() async throws {
    try await enable()
    #expect(await wallet.forget())
    service.script(.match, .match, .match)
    #expect(try await wallet.offer(key, reason: "Offer") { true })
    let rejected = await wallet.unlock(reason: "Unlock") { _ -> Int in
      throw Rejection.unknownCredential
    }
    #expect(rejected.value == nil)
    #expect(try await wallet.offer(key, reason: "Offer") { true })
  }

  @Test func theAccountPasswordUnlocksWhereTheAppAllowsIt() async throws {
    let options = FlowOptions(allowsAccountPassword: true)
    let wallet = WalletUnlock(app: notes, options: options, client: service.client)
    service.script(.match)
    try await wallet.enable(reason: "Enable") { key }
    let outcome = await wallet.unlock(accountPassword: service.accountPassword) { $0 }
    #expect(outcome.value == key)
  }

  @Test func aTokenSignInWithTheSameAppIDNeitherGetsNorErasesTheKey() async throws {
    try await enable()
    let signIn = service.tokenSignIn()
    #expect(await signIn.resume().fallback?.reason == .notEnabled)
    await signIn.didSignIn(alice)
    let reason = await refusalReason {
      try await signIn.enable(reason: "Enable")
    }
    #expect(reason == .accountMismatch)
    await signIn.logOut()
    #expect(await unlock().value == key)
  }

  @Test func aWalletWithTheSameAppIDCannotReadReplaceOrEraseASession() async throws {
    let signIn = try await service.enabledTokenSignIn()
    #expect(await unlock().fallback?.reason == .notEnabled)
    let reason = await refusalReason {
      try await enable()
    }
    #expect(reason == .accountMismatch)
    await wallet.forget()
    #expect(await signIn.resume().value == alice)
  }
}
