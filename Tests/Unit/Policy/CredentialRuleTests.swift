import FingerKeyCore
import FingerKeyMessages
import FingerKeyPolicy
import Testing

struct CredentialRuleTests {
  // MARK: Revocation

  @Test func aMatchAgainstOtherPrintsCreatesNoCredential() throws {
    var state = UserState()
    let request = AccessRequest(.create, notes)

    let binding = try state.acceptMatch(of: [2], for: request, given: .usual)
    #expect(binding.enrollment == [2])

    #expect(throws: Refusal(.enrollmentChanged, of: .token)) {
      try state.acceptMatch(of: [9], for: request, given: .usual)
    }
  }

  @Test(
    arguments: [Reason.enrollmentChanged, .passwordChanged, .revoked, .keyLost],
    [CredentialID.signIn, notes]
  )
  func onlyEnablingAgainUndoesARevocation(
    reason: Reason,
    id: CredentialID
  ) throws {
    var scene = try Scene()
    switch reason {
    case .enrollmentChanged:
      scene.input.enrollment = [9]
    case .passwordChanged:
      scene.input.resetIsForced = true
    case .keyLost:
      scene.input.machine = [7]
      scene.input.enrollment = [8]
      scene.input.password = [9]
    default:
      scene.state.revoke(id, because: .revoked)
    }
    scene.givePassword()
    scene.input = .usual
    scene.givePassword()
    scene.state.revoke(id, because: .expired)
    #expect(scene.ask(id) == reason)

    try scene.create(id)
    #expect(scene.ask(id) == nil)
  }

  @Test func aNewAccountPasswordRevokesOnlySignIn() throws {
    var scene = try Scene()
    scene.input.password = [9]
    #expect(scene.ask() == .passwordChanged)
    #expect(scene.ask(notes) == nil)
    #expect(scene.ask(wallet) == nil)
  }

  @Test func nothingIsCreatedWhileAResetIsForced() throws {
    var scene = try Scene()
    scene.input.resetIsForced = true
    #expect(scene.ask(to: .create) == .passwordChanged)
    #expect(scene.ask(notes, to: .create) == .passwordChanged)
  }

  @Test func aFactThatCannotBeReadRevokesNothingAndReleasesNothing() throws {
    let removals: [(inout PolicyInput) -> Void] = [
      { $0.settings = nil },
      { $0.enrollment = nil },
      { $0.password = nil },
    ]
    for removeFact in removals {
      var scene = try Scene()
      scene.input.settings?.allowsNetworkAccounts = true
      removeFact(&scene.input)
      #expect(scene.ask() != nil)

      scene.input = .usual
      #expect(scene.ask() == nil)
      #expect(scene.ask(notes) == nil)
    }
  }

  // MARK: The user's account

  @Test(arguments: [false, true])
  func aNetworkAccountSignsInOnlyIfTheSettingsAllowIt(isAllowed: Bool) {
    var state = UserState()
    var input = PolicyInput.usual
    input.password = nil
    input.passwordIsLocal = false
    input.settings?.allowsNetworkAccounts = isAllowed

    let signIn = state.reviewAndCheck(AccessRequest(.create, .signIn), given: input)
    #expect(signIn?.reason == (isAllowed ? nil : .notAllowed))

    let token = state.reviewAndCheck(AccessRequest(.create, notes), given: input)
    #expect(token == nil)
  }

  @Test func anEmptyPasswordStopsOnlySignIn() throws {
    var scene = try Scene()
    #expect(scene.ask() == nil)

    scene.input.passwordIsEmpty = true
    #expect(scene.ask() == .notAllowed)
    #expect(scene.ask(to: .create) == .notAllowed)
    #expect(scene.ask(to: .verify) == nil)
    #expect(scene.ask(notes) == nil)
    #expect(scene.ask(wallet) == nil)
  }

  @Test func atTheLimitACredentialCanBeReplacedButNotAdded() throws {
    var scene = try Scene()
    for number in 3...256 {
      let app = try AppID(validating: "app\(number)")
      try scene.create(CredentialID(.token, app))
    }
    let oneMore = CredentialID(.token, "one-more")
    #expect(scene.ask(oneMore, to: .create) == .tooLarge)
    #expect(scene.ask(notes, to: .create) == nil)
    #expect(scene.ask(to: .create) == nil)
  }

  @Test(arguments: [CredentialID.signIn, notes, wallet])
  func aCredentialOfAFormerUIDIsExplainedForItsKind(id: CredentialID) {
    var state = UserState()
    state.formerUIDCredentials[id] = 1234

    let refusal = state.reviewAndCheck(AccessRequest(.use, id), given: .usual)
    let message = id.kind.messages.madeUnderFormerUID(uid: 1234)
    #expect(refusal == Refusal(.notEnabled, message))
  }

  // MARK: The app's choices

  @Test(arguments: [notes, wallet])
  func thePasswordReplacesTheTouchOnlyIfTheAppAllowsIt(id: CredentialID) throws {
    var scene = try Scene()
    let request = AccessRequest(.useByPassword, id)
    scene.state.records[id]?.allowsPassword = true
    #expect(scene.ask(id, to: .useByPassword) == nil)

    scene.state.records[id]?.allowsPassword = false
    let refusal = scene.state.reviewAndCheck(request, given: scene.input)
    #expect(refusal == Refusal(.notAllowed, id.kind.messages.needsTouch))
  }

  @Test func onlyItsOwnAccountReplacesAValidKey() throws {
    var scene = try Scene()
    #expect(scene.ask(wallet, to: .create, account: "ann") == nil)
    #expect(scene.ask(wallet, to: .create, account: "ben") == .accountMismatch)
    #expect(scene.ask(wallet, to: .create) == .accountMismatch)
    #expect(scene.ask(notes, to: .create, account: "ben") == nil)

    scene.state.revoke(wallet, because: .revoked)
    #expect(scene.ask(wallet, to: .create, account: "ben") == nil)
  }

  @Test func accountsThatOnlyLookAlikeAreDifferent() throws {
    var scene = try Scene()
    scene.state.records[notes]?.account = "zo\u{EB}"
    #expect(scene.ask(notes, account: "zo\u{EB}") == nil)
    #expect(scene.ask(notes, account: "zoe\u{308}") == .accountMismatch)
  }
}
