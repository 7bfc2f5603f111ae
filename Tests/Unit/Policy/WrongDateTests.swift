import FingerKeyCore
import FingerKeyPolicy
import Testing

private let hour = 3600
private let errors = [-3650 * day, -8 * day, -2 * day, 2 * day, 8 * day, 40 * day]

struct WrongDateTests {
  private func isErased(_ scene: Scene, _ id: CredentialID = notes) -> Bool { scene.ledger.records[id]?.binding == nil }

  /// Uses the token if it can be had, after the password if that helps.
  private func tryToUse(_ scene: inout Scene) throws {
    if scene.reason(notes) == .idle { scene.password() }
    if scene.reason(notes) == nil { try scene.match(notes) }
  }

  @Test(arguments: errors, [(false, false), (true, false), (false, true), (true, true)])
  func aWrongDateThatIsCorrectedErasesNothing(error: Int, reboots: (before: Bool, after: Bool)) throws {
    var scene = try Scene()
    if reboots.before { scene.reboot() }
    scene.wait(5 * hour)
    scene.facts.now.date += error
    #expect(scene.reason(notes) != nil || error == 2 * day)
    try tryToUse(&scene)
    scene.wait(hour - 1)
    try tryToUse(&scene)
    if reboots.after { scene.reboot() }
    scene.facts.now.date -= error
    for _ in 0..<3 {
      scene.password()
      #expect([scene.reason(), scene.reason(notes), scene.reason(wallet)] == [nil, nil, nil])
      scene.wait(2 * hour)
    }
  }

  @Test(arguments: errors)
  func withinOneBootNoDateErasesOrPostponesAnything(error: Int) throws {
    var scene = try Scene()
    scene.facts.now.date += error
    for _ in 0..<5 {
      scene.wait(6 * day - 1)
      try tryToUse(&scene)
      #expect(scene.reason(notes) == nil)
    }
    scene.facts.now.date -= error
    scene.wait(4)
    #expect(scene.reason(notes) == nil)
    scene.wait(1)
    #expect(scene.reason(notes) == .expired)
  }

  @Test(arguments: errors)
  func whatWasStoredUnderAWrongDateOutlastsItsCorrectionAndAReboot(error: Int) throws {
    var scene = try Scene()
    scene.facts.now.date += error
    try scene.create(notes)
    scene.facts.now.date -= error
    scene.password()
    #expect(scene.reason(notes) == nil)
    scene.reboot()
    scene.wait(7 * day - 1)
    scene.password()
    #expect(scene.reason(notes) == nil)
    scene.wait(1)
    #expect(scene.reason(notes) == .expired)
  }

  @Test(arguments: [notes, wallet])
  func anExpiredCredentialIsRefusedAtOnceAndErasedAnHourLater(id: CredentialID) throws {
    var scene = try Scene()
    scene.reboot()
    scene.facts.now.date += 40 * day
    #expect(scene.reason(id) == .expired)
    scene.wait(hour - 1)
    #expect(scene.reason(id) == .expired && !isErased(scene, id))
    scene.wait(1)
    #expect(scene.reason(id) == .expired && isErased(scene, id))
  }

  @Test(arguments: [true, false])
  func theHourStartsAgainAfterARebootOrAnotherDate(reboots: Bool) throws {
    var scene = try Scene()
    scene.reboot()
    scene.facts.now.date += 40 * day
    #expect(scene.reason(notes) == .expired)
    if reboots { scene.reboot() } else { scene.facts.now.date += day }
    scene.wait(hour)
    #expect(scene.reason(notes) == .expired && !isErased(scene))
  }

  @Test func aDateThatJumpsAheadDuringABootErasesNothingHoweverLongItStays() throws {
    var scene = try Scene()
    scene.reboot()
    #expect(scene.reason(notes) == nil)
    scene.facts.now.date += 40 * day
    for _ in 0..<5 {
      #expect(scene.reason(notes) == .expired)
      scene.wait(2 * hour)
    }
    scene.facts.now.date -= 40 * day
    #expect(scene.reason(notes) == nil)
  }

  @Test func aDateThatWasAheadAtShutdownDoesNotMakeATokenYoung() throws {
    var scene = try Scene()
    scene.facts.rules?.idleLimit = 365 * day
    scene.wait(29 * day)
    try scene.match(notes)
    scene.facts.now.date += 40 * day
    #expect(scene.reason(notes) == .idle)
    scene.facts.now.date -= 40 * day
    scene.reboot()
    scene.wait(day)
    #expect(scene.reason(notes) == .expired)
  }

  @Test func whatNeverExpiresNeedsThePasswordOnlyOnceAfterADateInTheFuture() throws {
    var scene = try Scene()
    scene.facts.now.date += 3650 * day
    try scene.create(notes, lifetime: 0)
    scene.facts.now.date -= 3650 * day
    #expect(scene.reason(notes) == .idle)
    scene.password()
    scene.wait(2 * day)
    scene.reboot()
    #expect(scene.reason(notes) == nil)
  }

  @Test func settingBackADateThatHadProvedStableGainsNoTime() throws {
    var scene = try Scene()
    scene.reboot()
    scene.facts.now.date += 6 * day
    #expect(scene.reason(notes) == nil)
    scene.wait(hour)
    #expect(scene.reason(notes) == nil)
    scene.facts.now.date -= 6 * day
    scene.wait(day - hour - 1)
    scene.password()
    #expect(scene.reason(notes) == nil)
    scene.wait(1)
    #expect(scene.reason(notes) == .expired)
  }

  @Test func aSleepThatOnlySeemsToLastYearsErasesNothing() throws {
    var scene = try Scene()
    scene.wait(3650 * day)
    #expect(scene.reason(notes) == .expired)
    scene.facts.now.date = firstDay + hour
    for _ in 0..<3 {
      scene.wait(hour)
      scene.password()
    }
    scene.reboot()
    #expect(scene.reason(notes) == nil)
  }

  @Test func aRecordWithOnlyItsDatesIsNotAgedByALongUptime() throws {
    var scene = try Scene()
    scene.ledger.records[notes]?.clocks = ClockReadings()
    scene.facts.now.uptime = .seconds(100 * day)
    #expect(scene.reason(notes) == nil)
    scene.wait(7 * day)
    #expect(scene.reason(notes) == .expired)
  }
}
