import FingerKeyCore
import FingerKeyPolicy
import Testing

/// By how many seconds the date is wrong.
private let dateErrors: [Int] = [
  -3650 * day,
  -8 * day,
  -2 * day,
  2 * day,
  8 * day,
  40 * day,
]

struct WrongDateTests {
  /// Uses the token if that is allowed. It gives the password first if that helps.
  private func tryToUseToken(_ scene: inout Scene) throws {
    if scene.ask(notes) == .idle {
      scene.givePassword()
    }
    if scene.ask(notes) == nil {
      try scene.match(notes)
    }
  }

  @Test(
    arguments: dateErrors,
    [
      (false, false),
      (true, false),
      (false, true),
      (true, true),
    ]
  )
  func aWrongDateThatIsCorrectedErasesNothing(
    error: Int,
    reboots: (before: Bool, after: Bool)
  ) throws {
    var scene = try Scene()
    if reboots.before {
      scene.reboot()
    }
    scene.wait(5 * hour)
    scene.input.now.date += error
    #expect(scene.ask(notes) != nil || error == 2 * day)

    try tryToUseToken(&scene)
    scene.wait(hour - 1)
    try tryToUseToken(&scene)
    if reboots.after {
      scene.reboot()
    }

    scene.input.now.date -= error
    for _ in 0..<3 {
      scene.givePassword()
      #expect(scene.ask() == nil)
      #expect(scene.ask(notes) == nil)
      #expect(scene.ask(wallet) == nil)
      scene.wait(2 * hour)
    }
  }

  @Test(arguments: dateErrors)
  func withinOneBootNoDateErasesOrPostponesAnything(error: Int) throws {
    var scene = try Scene()
    scene.input.now.date += error
    for _ in 0..<5 {
      scene.wait(6 * day - 1)
      try tryToUseToken(&scene)
      #expect(scene.ask(notes) == nil)
    }

    scene.input.now.date -= error
    scene.wait(4)
    #expect(scene.ask(notes) == nil)

    scene.wait(1)
    #expect(scene.ask(notes) == .expired)
  }

  @Test(arguments: dateErrors)
  func aTokenStoredUnderAWrongDateSurvivesTheCorrectionAndAReboot(error: Int) throws {
    var scene = try Scene()
    scene.input.now.date += error
    try scene.create(notes)
    scene.input.now.date -= error
    scene.givePassword()
    #expect(scene.ask(notes) == nil)

    scene.reboot()
    scene.wait(7 * day - 1)
    scene.givePassword()
    #expect(scene.ask(notes) == nil)

    scene.wait(1)
    #expect(scene.ask(notes) == .expired)
  }

  @Test(arguments: [notes, wallet])
  func anExpiredCredentialIsRefusedAtOnceAndErasedAnHourLater(id: CredentialID) throws {
    var scene = try Scene()
    scene.reboot()
    scene.input.now.date += 40 * day
    #expect(scene.ask(id) == .expired)

    scene.wait(hour - 1)
    #expect(scene.ask(id) == .expired)
    #expect(!scene.isErased(id))

    scene.wait(1)
    #expect(scene.ask(id) == .expired)
    #expect(scene.isErased(id))
  }

  @Test(arguments: [true, false])
  func theHourStartsAgainAfterARebootOrAnotherDate(reboots: Bool) throws {
    var scene = try Scene()
    scene.reboot()
    scene.input.now.date += 40 * day
    #expect(scene.ask(notes) == .expired)

    if reboots {
      scene.reboot()
    } else {
      scene.input.now.date += day
    }
    scene.wait(hour)
    #expect(scene.ask(notes) == .expired)
    #expect(!scene.isErased(notes))
  }

  @Test func aDateThatJumpsAheadDuringABootErasesNothingHoweverLongItStays() throws {
    var scene = try Scene()
    scene.reboot()
    #expect(scene.ask(notes) == nil)

    scene.input.now.date += 40 * day
    for _ in 0..<5 {
      #expect(scene.ask(notes) == .expired)
      scene.wait(2 * hour)
    }

    scene.input.now.date -= 40 * day
    #expect(scene.ask(notes) == nil)
  }

  @Test func aDateThatWasAheadAtShutdownDoesNotLowerATokensAge() throws {
    var scene = try Scene()
    scene.input.settings?.idleLimit = 365 * day
    scene.wait(29 * day)
    try scene.match(notes)
    scene.input.now.date += 40 * day
    #expect(scene.ask(notes) == .idle)

    scene.input.now.date -= 40 * day
    scene.reboot()
    scene.wait(day)
    #expect(scene.ask(notes) == .expired)
  }

  @Test func aTokenThatNeverExpiresNeedsThePasswordOnlyOnceAfterAFutureDate() throws {
    var scene = try Scene()
    scene.input.now.date += 3650 * day
    try scene.create(notes, lifetime: 0)
    scene.input.now.date -= 3650 * day
    #expect(scene.ask(notes) == .idle)

    scene.givePassword()
    scene.wait(2 * day)
    scene.reboot()
    #expect(scene.ask(notes) == nil)
  }

  @Test func settingBackATrustedDateGainsNoTime() throws {
    var scene = try Scene()
    scene.reboot()
    scene.input.now.date += 6 * day
    #expect(scene.ask(notes) == nil)

    scene.wait(hour)
    #expect(scene.ask(notes) == nil)

    scene.input.now.date -= 6 * day
    scene.wait(day - hour - 1)
    scene.givePassword()
    #expect(scene.ask(notes) == nil)

    scene.wait(1)
    #expect(scene.ask(notes) == .expired)
  }

  @Test func aSleepThatOnlySeemsToLastYearsErasesNothing() throws {
    var scene = try Scene()
    scene.wait(3650 * day)
    #expect(scene.ask(notes) == .expired)

    scene.input.now.date = firstDay + hour
    for _ in 0..<3 {
      scene.wait(hour)
      scene.givePassword()
    }
    scene.reboot()
    #expect(scene.ask(notes) == nil)
  }

  @Test func aRecordWithOnlyItsDatesIsNotAgedByALongUptime() throws {
    var scene = try Scene()
    scene.state.records[notes]?.clocks = ClockReadings()
    scene.input.now.uptime = .seconds(100 * day)
    #expect(scene.ask(notes) == nil)

    scene.wait(7 * day)
    #expect(scene.ask(notes) == .expired)
  }
}
