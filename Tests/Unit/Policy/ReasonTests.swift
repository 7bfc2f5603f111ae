import FingerKeyCore
import FingerKeyPolicy
import Testing

struct ReasonTests {
  /// Ways to bring about each reason that the policy gives, in the order of the manual's table.
  private func causes(for id: CredentialID) -> [(Reason, (inout Scene) -> Void)] {
    let all: [(Reason, StoredKind?, (inout Scene) -> Void)] = [
      (.notAllowed, .signIn, { $0.facts.accountIsRoot = true }),
      (.disabledByAdmin, nil, { $0.facts.rules?.isEnabled = false }),
      (.accountLocked, nil, { $0.facts.accountIsLocked = true }),
      (.notLocal, nil, { $0.facts.origin.place = .elsewhere }),
      (.enrollmentChanged, nil, { $0.facts.enrollment = [9] }),
      (.passwordChanged, nil, { $0.facts.resetIsForced = true }),
      (.expired, .token, { $0.wait(30 * day) }),
      (.lockedOut, nil, { $0.ledger.misses.lockOut() }),
      (.tooManyAttempts, nil, { $0.miss(3) }),
      (.idle, nil, { $0.facts.now.date -= 2 * day }),
      (.firstLogin, .signIn, { $0.facts.isFirstLogin = true }),
      (.enrollmentUnknown, nil, { $0.facts.enrollment = nil }),
      (.accountMismatch, .token, { $0.ledger.records[id]?.account = "ben" }),
    ]
    return all.filter { $0.1 == nil || $0.1 == id.kind }.map { ($0.0, $0.2) }
  }

  @Test(arguments: [CredentialID.signIn, notes])
  func ofAnyTwoReasonsTheEarlierRowWins(id: CredentialID) throws {
    var clean = try Scene()
    #expect(clean.reason(id, account: "ann") == nil)
    let causes = causes(for: id)
    for (index, (expected, cause)) in causes.enumerated() {
      for (other, otherCause) in causes[index...] {
        var scene = clean
        if other != expected { otherCause(&scene) }
        cause(&scene)
        #expect(scene.reason(id, account: "ann") == expected, "together with \(other)")
      }
    }
  }

  @Test(arguments: [CredentialID.signIn, notes])
  func whateverRefusesAScanAlsoVoidsAMatchUnderWay(id: CredentialID) throws {
    for (expected, cause) in causes(for: id) {
      var scene = try Scene()
      cause(&scene)
      let refusal = #expect(throws: Refusal.self) {
        try scene.ledger.acceptMatch(of: [2], for: AccessRequest(.use, id, account: "ann"), given: scene.facts)
      }
      #expect(refusal?.reason == expected)
    }
  }

  @Test func notEnabledRanksBetweenTheCallerAndTheMisses() throws {
    var scene = try Scene()
    scene.ledger.records[.signIn] = nil
    #expect([scene.reason(), scene.reason(to: .verify), scene.reason(notes)] == [.notEnabled, nil, nil])
    scene.miss(9)
    #expect([scene.reason(), scene.reason(to: .verify)] == [.notEnabled, .lockedOut])
    scene.facts.origin.place = .elsewhere
    #expect(scene.reason() == .notLocal)
  }

  @Test func factsThatNobodyHasShownAllowNothing() throws {
    var scene = try Scene()
    scene.facts = PolicyInput(now: scene.facts.now, machine: [1])
    for purpose in [AccessRequest.Purpose.create, .use, .verify] {
      #expect(scene.reason(to: purpose) != nil)
      #expect(scene.reason(notes, to: purpose) != nil)
    }
  }

  @Test func aMatchAgainstOtherPrintsMakesNoCredential() throws {
    var ledger = UserState()
    #expect(try ledger.acceptMatch(of: [2], for: AccessRequest(.create, notes), given: .usual).enrollment == [2])
    #expect(throws: Refusal(.enrollmentChanged, of: .token)) {
      try ledger.acceptMatch(of: [9], for: AccessRequest(.create, notes), given: .usual)
    }
  }

  @Test(arguments: [Reason.enrollmentChanged, .passwordChanged, .revoked, .keyLost], [CredentialID.signIn, notes])
  func onlyEnablingAgainUndoesARevocation(reason: Reason, id: CredentialID) throws {
    var scene = try Scene()
    switch reason {
    case .enrollmentChanged: scene.facts.enrollment = [9]
    case .passwordChanged: scene.facts.resetIsForced = true
    case .keyLost: (scene.facts.machine, scene.facts.enrollment, scene.facts.password) = ([7], [8], [9])
    default: scene.ledger.revoke(id, because: .revoked)
    }
    scene.password()
    scene.facts = .usual
    scene.password()
    scene.ledger.revoke(id, because: .expired)
    #expect(scene.reason(id) == reason)
    try scene.create(id)
    #expect(scene.reason(id) == nil)
  }

  @Test func aNewAccountPasswordRevokesSignInAlone() throws {
    var scene = try Scene()
    scene.facts.password = [9]
    #expect([scene.reason(), scene.reason(notes), scene.reason(wallet)] == [.passwordChanged, nil, nil])
  }

  @Test func nothingIsMadeWhileAResetIsForced() throws {
    var scene = try Scene()
    scene.facts.resetIsForced = true
    #expect([scene.reason(to: .create), scene.reason(notes, to: .create)] == [.passwordChanged, .passwordChanged])
  }

  @Test func aFactThatCannotBeReadRevokesNothingAndReleasesNothing() throws {
    let losses: [(inout PolicyInput) -> Void] = [{ $0.rules = nil }, { $0.enrollment = nil }, { $0.password = nil }]
    for lose in losses {
      var scene = try Scene()
      scene.facts.rules?.allowsNetworkAccounts = true
      lose(&scene.facts)
      #expect(scene.reason() != nil)
      scene.facts = .usual
      #expect([scene.reason(), scene.reason(notes)] == [nil, nil])
    }
  }

  @Test(arguments: [false, true])
  func aNetworkAccountSignsInOnlyIfTheSettingsAllow(allowed: Bool) {
    var (ledger, facts) = (UserState(), PolicyInput.usual)
    (facts.password, facts.passwordIsLocal, facts.rules!.allowsNetworkAccounts) = (nil, false, allowed)
    #expect(ledger.refusal(for: AccessRequest(.create, .signIn), given: facts)?.reason == (allowed ? nil : .notAllowed))
    #expect(ledger.refusal(for: AccessRequest(.create, notes), given: facts) == nil)
  }

  @Test func aFullLedgerTakesNoNewAppButReplacesAnOldOne() throws {
    var scene = try Scene()
    for number in 3...256 { try scene.create(CredentialID(.token, AppID(validating: "app\(number)"))) }
    #expect(scene.reason(CredentialID(.token, "one-more"), to: .create) == .tooLarge)
    #expect([scene.reason(notes, to: .create), scene.reason(to: .create)] == [nil, nil])
  }

  @Test func aLiveKeyMakesWayOnlyForItsOwnAccount() throws {
    var scene = try Scene()
    #expect(scene.reason(wallet, to: .create, account: "ann") == nil)
    #expect(scene.reason(wallet, to: .create, account: "ben") == .accountMismatch)
    #expect(scene.reason(wallet, to: .create) == .accountMismatch)
    #expect(scene.reason(notes, to: .create, account: "ben") == nil)
    scene.ledger.revoke(wallet, because: .revoked)
    #expect(scene.reason(wallet, to: .create, account: "ben") == nil)
  }

  @Test func accountsThatOnlyLookAlikeAreDifferent() throws {
    var scene = try Scene()
    scene.ledger.records[notes]?.account = "zo\u{EB}"
    #expect(scene.reason(notes, account: "zo\u{EB}") == nil)
    #expect(scene.reason(notes, account: "zoe\u{308}") == .accountMismatch)
  }
}
