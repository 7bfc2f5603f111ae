import FingerKeyCore
import FingerKeyPolicy
import Testing

struct AgeTests {
  @Test(arguments: [
    (CredentialID.signIn, Reason.idle),
    (notes, .expired),
    (wallet, .expired),
  ])
  func aCredentialIsRefusedAfterSevenUnusedDays(
    id: CredentialID,
    expected: Reason
  ) throws {
    var scene = try Scene()
    scene.wait(7 * day - 1)
    try scene.match(id)
    scene.wait(7 * day - 1)
    #expect(scene.ask(id) == nil)

    scene.wait(1)
    #expect(scene.ask(id) == expected)

    scene.input.now.date -= day
    #expect(scene.ask(id) == expected)

    scene.givePassword()
    #expect(scene.ask(id) == (id == .signIn ? nil : .expired))
  }

  @Test(
    arguments: [
      (notes, .expired),
      (wallet, nil),
      (.signIn, nil),
    ] as [(CredentialID, Reason?)]
  )
  func onlyATokenExpiresAfterThirtyDaysOfUse(
    id: CredentialID,
    expected: Reason?
  ) throws {
    var scene = try Scene()
    for wait in [6 * day, 6 * day, 6 * day, 6 * day, 6 * day - 1] {
      scene.wait(wait)
      try scene.match(id)
    }
    scene.wait(1)
    #expect(scene.ask(id) == expected)
  }

  @Test(arguments: [
    (60, 60),
    (90 * day, 30 * day),
  ])
  func aRequestedLifetimeCanOnlyShortenTheLimit(requested: Int, granted: Int) throws {
    var scene = try Scene()
    scene.input.settings?.idleLimit = 365 * day
    try scene.create(notes, lifetime: requested)

    scene.wait(granted - 1)
    #expect(scene.ask(notes) == nil)

    scene.wait(1)
    #expect(scene.ask(notes) == .expired)
  }

  @Test func aTokenThatNeverExpiresCanStillBeRevoked() throws {
    var scene = try Scene()
    try scene.create(notes, lifetime: 0)
    scene.wait(3650 * day)
    #expect(scene.ask(notes) == nil)

    scene.input.enrollment = [9]
    #expect(scene.ask(notes) == .enrollmentChanged)
  }

  @Test(arguments: [CredentialID.signIn, notes, wallet])
  func aDateMoreThanADayBehindNeedsThePassword(id: CredentialID) throws {
    var scene = try Scene()
    scene.input.now.date = firstDay - day
    #expect(scene.ask(id) == nil)

    scene.input.now.date -= 1
    #expect(scene.ask(id) == .idle)

    scene.input.now.date = firstDay
    #expect(scene.ask(id) == (id == .signIn ? .idle : nil))

    scene.input.now.date -= 2 * day
    #expect(scene.ask(id) == .idle)

    scene.givePassword()
    #expect(scene.ask(id) == nil)
  }

  @Test func settingTheDateBackInSmallStepsIsNoticed() throws {
    var scene = try Scene()
    scene.input.now.date -= day
    try scene.match()
    scene.input.now.date -= 1
    #expect(scene.ask() == .idle)
  }

  @Test func aTokenGainsNoTimeWhenTheDateIsSetBack() throws {
    var scene = try Scene()
    scene.input.settings?.idleLimit = 365 * day
    scene.wait(20 * day)
    try scene.match(notes)
    scene.input.now.date -= 100 * day
    scene.givePassword()

    scene.wait(10 * day - 1)
    #expect(scene.ask(notes) == nil)

    scene.wait(1)
    #expect(scene.ask(notes) == .expired)
  }
}
