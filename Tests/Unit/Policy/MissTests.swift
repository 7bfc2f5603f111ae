import FingerKeyCore
import FingerKeyPolicy
import Testing

struct MissTests {
  @Test(
    arguments: [
      (0, 3, nil), (1, 2, nil), (2, 1, nil), (3, 0, .tooManyAttempts), (4, 2, nil), (5, 1, nil),
      (6, 0, .tooManyAttempts), (7, 2, nil), (8, 1, nil), (9, 0, .lockedOut),
    ] as [(Int, Int, Reason?)])
  func everyThirdMissPausesAndTheNinthLocksOut(misses: Int, triesLeft: Int, expected: Reason?) throws {
    var scene = try Scene()
    for _ in 0..<misses {
      scene.wait(3600)
      scene.miss()
    }
    #expect([scene.reason(), scene.reason(notes), scene.reason(notes, to: .create)] == [expected, expected, expected])
    #expect(scene.ledger.misses.triesLeft(under: PolicySettings(), at: scene.facts.now) == triesLeft)
  }

  @Test(arguments: [(3, 30), (6, 60), (9, 120), (12, 240)])
  func eachFurtherThreeMissesDoubleThePause(misses: Int, pause: Int) throws {
    var scene = try Scene()
    scene.facts.rules?.lockoutAfter = 100
    scene.miss(misses)
    scene.facts.now.uptime += .seconds(pause) - .milliseconds(1)
    #expect(scene.reason() == .tooManyAttempts)
    scene.facts.now.uptime += .milliseconds(1)
    #expect(scene.reason() == nil)
  }

  @Test func theLongestPauseThatSettingsAllowDoesNotOverflow() throws {
    var scene = try Scene()
    (scene.facts.rules!.attempts, scene.facts.rules!.lockoutAfter, scene.facts.rules!.pause) = (1, 100, day)
    scene.miss(99)
    scene.facts.now.uptime += .seconds(1000 * day)
    #expect(scene.reason() == .tooManyAttempts)
  }

  @Test func neitherTheDateNorARebootShortensAPause() throws {
    var scene = try Scene()
    scene.miss(3)
    scene.facts.now.date += 3600
    #expect(scene.reason() == .tooManyAttempts)
    scene.reboot()
    scene.wait(29)
    #expect(scene.reason() == .tooManyAttempts)
    scene.wait(1)
    #expect(scene.reason() == nil)
    scene.reboot()
    #expect(scene.reason() == nil)
    #expect(scene.ledger.misses.count == 3)
  }

  @Test func onlyThePasswordLiftsALockOut() throws {
    var scene = try Scene()
    scene.miss(9)
    scene.reboot()
    scene.wait(day)
    scene.facts.rules?.lockoutAfter = 20
    #expect(throws: Refusal(.lockedOut)) { try scene.match() }
    scene.password()
    #expect([scene.reason(), scene.reason(notes)] == [nil, nil])
    #expect(scene.ledger.misses.count == 0)
  }

  @Test func aMatchForAnyCredentialClearsTheCount() throws {
    var scene = try Scene()
    scene.miss(2)
    try scene.match(notes)
    scene.miss(2)
    #expect(scene.reason() == nil)
  }

  @Test func loweringTheLimitAppliesToMissesAlreadyStored() throws {
    var scene = try Scene()
    scene.miss(2)
    scene.facts.rules?.lockoutAfter = 3
    #expect(scene.reason() == nil)
    scene.facts.rules?.lockoutAfter = 2
    #expect(scene.reason() == .lockedOut)
  }

  @Test(arguments: [(2, 0), (3, 2), (4, 4), (10, 256), (500, 256)])
  func wrongPasswordsSlowDownButNeverCloseThePasswordCheck(count: Int, wait: Int) {
    var (wrong, now) = (WrongPasswords(), PolicyInput.usual.now)
    for _ in 0..<count { wrong.add(at: now) }
    now.uptime += .seconds(wait) - .milliseconds(1)
    #expect((wrong.refusal(at: now) != nil) == (wait > 0))
    now.uptime += .milliseconds(1)
    #expect(wrong.refusal(at: now) == nil)
  }

  @Test func aRebootDoesNotBringBackAFinishedWaitForThePassword() {
    var (ledger, facts) = (UserState(), PolicyInput.usual)
    for _ in 0..<10 { ledger.wrongPasswords.add(at: facts.now) }
    facts.now.uptime += .seconds(256)
    ledger.review(facts)
    #expect(ledger.wrongPasswords.refusal(at: Moment(date: 0, boot: "next", uptime: .zero)) == nil)
  }
}
