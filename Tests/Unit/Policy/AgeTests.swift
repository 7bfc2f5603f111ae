import FingerKeyCore
import FingerKeyPolicy
import Testing

struct AgeTests {
  @Test(arguments: [(CredentialID.signIn, Reason.idle), (notes, .expired), (wallet, .expired)])
  func sevenUnusedDaysEndACredential(id: CredentialID, expected: Reason) throws {
    var scene = try Scene()
    scene.wait(7 * day - 1)
    try scene.match(id)
    scene.wait(7 * day - 1)
    #expect(scene.reason(id) == nil)
    scene.wait(1)
    #expect(scene.reason(id) == expected)
    scene.facts.now.date -= day
    #expect(scene.reason(id) == expected)
    scene.password()
    #expect(scene.reason(id) == (id == .signIn ? nil : .expired))
  }

  @Test(arguments: [(notes, Reason.expired), (wallet, nil), (.signIn, nil)] as [(CredentialID, Reason?)])
  func onlyATokenEndsAfterThirtyDaysOfUse(id: CredentialID, expected: Reason?) throws {
    var scene = try Scene()
    for wait in [6 * day, 6 * day, 6 * day, 6 * day, 6 * day - 1] {
      scene.wait(wait)
      try scene.match(id)
    }
    scene.wait(1)
    #expect(scene.reason(id) == expected)
  }

  @Test(arguments: [(60, 60), (90 * day, 30 * day)])
  func aTokensOwnLifetimeCanOnlyShortenIt(asked: Int, granted: Int) throws {
    var scene = try Scene()
    scene.facts.rules?.idleLimit = 365 * day
    try scene.create(notes, lifetime: asked)
    scene.wait(granted - 1)
    #expect(scene.reason(notes) == nil)
    scene.wait(1)
    #expect(scene.reason(notes) == .expired)
  }

  @Test func neverWaivesAgeAndDisuseButNothingElse() throws {
    var scene = try Scene()
    try scene.create(notes, lifetime: 0)
    scene.wait(3650 * day)
    #expect(scene.reason(notes) == nil)
    scene.facts.enrollment = [9]
    #expect(scene.reason(notes) == .enrollmentChanged)
  }

  @Test(arguments: [CredentialID.signIn, notes, wallet])
  func aClockMoreThanADayBehindNeedsThePassword(id: CredentialID) throws {
    var scene = try Scene()
    scene.facts.now.date = firstDay - day
    #expect(scene.reason(id) == nil)
    scene.facts.now.date -= 1
    #expect(scene.reason(id) == .idle)
    scene.facts.now.date = firstDay
    #expect(scene.reason(id) == (id == .signIn ? .idle : nil))
    scene.facts.now.date -= 2 * day
    #expect(scene.reason(id) == .idle)
    scene.password()
    #expect(scene.reason(id) == nil)
  }

  @Test func theClockCannotBeWalkedBackInSmallSteps() throws {
    var scene = try Scene()
    scene.facts.now.date -= day
    try scene.match()
    scene.facts.now.date -= 1
    #expect(scene.reason() == .idle)
  }

  @Test func aTokenGainsNoTimeFromAClockSetBack() throws {
    var scene = try Scene()
    scene.facts.rules?.idleLimit = 365 * day
    scene.wait(20 * day)
    try scene.match(notes)
    scene.facts.now.date -= 100 * day
    scene.password()
    scene.wait(10 * day - 1)
    #expect(scene.reason(notes) == nil)
    scene.wait(1)
    #expect(scene.reason(notes) == .expired)
  }
}
