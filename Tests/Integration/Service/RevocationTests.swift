import FingerKey
import FingerKeyPlatform
import FingerKeySystem
import FingerKeyTestSupport
import Fprint
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct RevocationTests {
  enum Change: CaseIterable { case added, swapped, addedAndRemoved, lastRemoved }

  @Test(arguments: Change.allCases)
  func anyChangeOfFingersRevokesForGood(change: Change) async throws {
    try await Desk.ready { desk in
      let (bench, reader) = (desk.bench, try await desk.bench.listed())
      try await desk.restart {
        if [.added, .addedAndRemoved].contains(change) { try await bench.enroll(.leftThumb, touch: "thumb") }
        if change == .addedAndRemoved { try await bench.client.delete(.leftThumb, on: reader, of: "alice") }
        if change == .swapped { try await bench.enroll(touch: "other", replacing: true) }
        if change == .lastRemoved { try await bench.client.deleteAll(on: reader, of: "alice") }
      }
      #expect(await desk.reasons() == [.enrollmentChanged, .enrollmentChanged])
      try await desk.alice.unlock(password: password)
      #expect(await desk.reasons() == [.enrollmentChanged, .enrollmentChanged])
      let marks: [Change: [Status.EnrolledFinger.Change]] = [
        .added: [.added, .same], .swapped: [.replaced], .addedAndRemoved: [.same], .lastRemoved: [.removed],
      ]
      let status = try await desk.alice.status()
      #expect(status.signIn == .revoked && status.fingers.map(\.change) == marks[change])
    }
  }

  @Test func enablingAgainTrustsOnlyTheFingersThatWereShownAndBringsNoTokenBack() async throws {
    try await Desk.ready { desk in
      let enable = { (shown: String?) in
        Touch { try await $0.enable(password: password, enrollment: shown, prompt: $1) }
      }
      let shown = try await desk.alice.status().enrollment
      try await desk.restart { try await desk.bench.enroll(.leftThumb, touch: "thumb") }
      #expect(await desk.reason(enable(shown)) == .enrollmentChanged)
      try await desk.touch(enable(desk.alice.status().enrollment), with: ["thumb"])
      #expect(await desk.reasons() == [nil, .enrollmentChanged])
    }
  }

  @Test func anotherUsersFingerRevokesNothingAndOpensNothing() async throws {
    try await Desk.ready { desk in
      try await desk.restart { try await desk.bench.enroll(touch: "bob's", for: "bob") }
      #expect(await desk.reason(.token(), with: ["bob's"], Prompt(reason: nil, attempts: 1)) == .tooManyAttempts)
      #expect(await desk.reasons() == [nil, nil])
    }
  }

  @Test func aNewPasswordRevokesSignInAndAForcedResetEverything() async throws {
    try await Desk.ready { desk in
      desk.host.setPassword("another")
      #expect(await desk.reasons() == [.passwordChanged, nil])
      desk.host.setPassword("secret")
      desk.host.accounts["alice"]?.shadow?.lastChange = 0
      #expect(await desk.reasons() == [.passwordChanged, .passwordChanged])
      desk.host.accounts["alice"]?.shadow?.lastChange = 20000
      #expect(await desk.reasons() == [.passwordChanged, .passwordChanged])
    }
  }

  @Test func aNetworkAccountIsRevokedByTheModulesWord() async throws {
    try await Desk.ready { desk in
      try await desk.call("NotePasswordChange")
      #expect(await desk.reasons() == [nil, nil])
      desk.host.accounts["alice"] = Account(name: "alice", uid: 1000, home: "/", shadow: nil)
      try await desk.call("NotePasswordChange")
      #expect(await desk.reasons() == [.passwordChanged, nil])
    }
  }

  @Test func aNewAccountOfTheSameNameInheritsNothing() async throws {
    try await Desk.ready { desk in
      desk.host.accounts["alice"] = Account(
        name: "alice", uid: 1001, home: "/", shadow: desk.host.accounts["bob"]?.shadow)
      #expect(await desk.reasons() == [.notEnabled, .notEnabled])
    }
  }

  @Test func anAdministratorRevokesEveryCredentialAndTheUserIsToldOnce() async throws {
    try await Desk.ready { desk in
      #expect(try await desk.alice.revoke(user: "bob") == 0)
      #expect(try await desk.alice.revoke(user: "alice") == 2)
      #expect(await desk.reasons() == [.revoked, .revoked])
      #expect(try await desk.alice.credentials().map(\.revocation?.reason) == [.revoked, .revoked])
      for expected in [Refusal(.revoked).message, nil] {
        let advice = try await desk.call("NoteSignIn", .string("sudo"), options: ["can-show": .bool(true)])
        #expect(advice.first?.dictionary?["notice"]?.string == expected)
      }
    }
  }

  @Test(arguments: [true, false])
  func stateWithoutItsMachineOrHostKeyIsLost(isMoved: Bool) async throws {
    try await Desk.ready { desk in
      try await desk.restart {
        if isMoved { desk.host.machine = "another" } else { try desk.bench.folder.remove("state/host.key") }
      }
      #expect(await desk.reasons() == [.keyLost, .keyLost])
    }
  }

  @Test func sevenIdleDaysPauseSignInAndEndAToken() async throws {
    try await Desk.ready { desk in
      desk.host.pass(7 * day - 1)
      #expect(await desk.reasons() == [nil, nil])
      desk.host.pass(7 * day)
      #expect(await desk.reasons() == [.idle, .expired])
      try await desk.alice.unlock(password: password)
      #expect(await desk.reasons() == [nil, .expired])
    }
  }

  @Test(arguments: [true, false])
  func aTokenEndsAfterThirtyDays(isRefreshed: Bool) async throws {
    try await Desk.ready { desk throws in
      for wait in [6 * day, 6 * day, 6 * day, 6 * day, 6 * day - 1] {
        desk.host.pass(wait)
        if isRefreshed { try await desk.touch(.refresh { "new" }) }
        #expect(try await desk.token() == (isRefreshed ? "new" : "old"))
      }
      desk.host.pass(1)
      #expect(await desk.reason(.token()) == .expired)
    }
  }

  @Test func aTokenCanAskForAShortLifeOrAnEndlessOne() async throws {
    try await Desk.run { desk in
      try await desk.touch(.store("short", for: "brief", lifetime: .atMost(.seconds(60))))
      try await desk.touch(.store("endless", lifetime: .unlimited))
      #expect(try await desk.alice.credentials().map(\.expires) == [desk.host.clock.date + 60, nil])
      desk.host.pass(59)
      #expect(await desk.reason(.token(for: "brief")) == nil)
      desk.host.pass(1)
      #expect(await desk.reason(.token(for: "brief")) == .expired)
      try await desk.restart { desk.host.pass(3650 * day) }
      #expect(try await desk.token() == "endless")
    }
  }

  @Test func aClockSetBackByOverADayNeedsThePassword() async throws {
    try await Desk.ready { desk in
      desk.host.clock.date -= day
      #expect(await desk.reasons() == [nil, nil])
      desk.host.clock.date -= 1
      #expect(await desk.reasons() == [.idle, .idle])
      try await desk.alice.unlock(password: password)
      #expect(await desk.reasons() == [nil, nil])
    }
  }
}
