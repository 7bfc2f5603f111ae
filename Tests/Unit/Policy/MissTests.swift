import FingerKeyCore
import FingerKeyPolicy
import Testing

struct MissTests {
  @Test(
    arguments: [
      (0, 3, nil),
      (1, 2, nil),
      (2, 1, nil),
      (3, 0, .tooManyAttempts),
      (4, 2, nil),
      (5, 1, nil),
      (6, 0, .tooManyAttempts),
      (7, 2, nil),
      (8, 1, nil),
      (9, 0, .lockedOut),
    ] as [(Int, Int, Reason?)]
  )
  func everyThirdMissPausesAndTheNinthLocksOut(
    misses: Int,
    triesLeft: Int,
    expected: Reason?
  ) throws {
    var scene = try Scene()
    for _ in 0..<misses {
      scene.wait(hour)
      scene.miss()
    }
    #expect(scene.ask() == expected)
    #expect(scene.ask(notes) == expected)
    #expect(scene.ask(notes, to: .create) == expected)

    let remaining = scene.state.misses.triesLeft(
      under: PolicySettings(),
      at: scene.input.now
    )
    #expect(remaining == triesLeft)
  }

  @Test(arguments: [
    (3, 30),
    (6, 60),
    (9, 120),
    (12, 240),
  ])
  func eachFurtherThreeMissesDoubleThePause(misses: Int, pause: Int) throws {
    var scene = try Scene()
    scene.input.settings?.lockoutAfter = 100
    scene.miss(misses)

    scene.input.now.uptime += .seconds(pause) - .milliseconds(1)
    #expect(scene.ask() == .tooManyAttempts)

    scene.input.now.uptime += .milliseconds(1)
    #expect(scene.ask() == nil)
  }

  @Test func theLongestPauseThatSettingsAllowDoesNotOverflow() throws {
    var scene = try Scene()
    scene.input.settings?.attempts = 1
    scene.input.settings?.lockoutAfter = 100
    scene.input.settings?.pause = day
    scene.miss(99)
    scene.input.now.uptime += .seconds(1000 * day)
    #expect(scene.ask() == .tooManyAttempts)
  }

  @Test func neitherTheDateNorARebootShortensAPause() throws {
    var scene = try Scene()
    scene.miss(3)
    scene.input.now.date += hour
    #expect(scene.ask() == .tooManyAttempts)

    scene.reboot()
    scene.wait(29)
    #expect(scene.ask() == .tooManyAttempts)

    scene.wait(1)
    #expect(scene.ask() == nil)

    scene.reboot()
    #expect(scene.ask() == nil)
    #expect(scene.state.misses.count == 3)
  }

  @Test func onlyThePasswordClearsALockOut() throws {
    var scene = try Scene()
    scene.miss(9)
    scene.reboot()
    scene.wait(day)
    scene.input.settings?.lockoutAfter = 20
    #expect(throws: Refusal(.lockedOut)) {
      try scene.match()
    }

    scene.givePassword()
    #expect(scene.ask() == nil)
    #expect(scene.ask(notes) == nil)
    #expect(scene.state.misses.count == 0)
  }

  @Test func aMatchForAnyCredentialClearsTheCount() throws {
    var scene = try Scene()
    scene.miss(2)
    try scene.match(notes)
    scene.miss(2)
    #expect(scene.ask() == nil)
  }

  @Test func loweringTheLimitAppliesToMissesAlreadyStored() throws {
    var scene = try Scene()
    scene.miss(2)

    scene.input.settings?.lockoutAfter = 3
    #expect(scene.ask() == nil)

    scene.input.settings?.lockoutAfter = 2
    #expect(scene.ask() == .lockedOut)
  }

  @Test(arguments: [
    (2, 0),
    (3, 2),
    (4, 4),
    (10, 256),
    (500, 256),
  ])
  func wrongPasswordsDelayThePasswordCheckButNeverDisableIt(count: Int, wait: Int) {
    var wrongPasswords = WrongPasswords()
    var now = PolicyInput.usual.now
    for _ in 0..<count {
      wrongPasswords.add(at: now)
    }

    now.uptime += .seconds(wait) - .milliseconds(1)
    let isRefused = wrongPasswords.refusal(at: now) != nil
    #expect(isRefused == (wait > 0))

    now.uptime += .milliseconds(1)
    #expect(wrongPasswords.refusal(at: now) == nil)
  }

  @Test func aRebootDoesNotRestartAFinishedPauseForThePassword() {
    var state = UserState()
    var input = PolicyInput.usual
    for _ in 0..<10 {
      state.wrongPasswords.add(at: input.now)
    }
    input.now.uptime += .seconds(256)
    state.review(input)

    let afterReboot = Moment(date: 0, boot: "next", uptime: .zero)
    #expect(state.wrongPasswords.refusal(at: afterReboot) == nil)
  }
}
