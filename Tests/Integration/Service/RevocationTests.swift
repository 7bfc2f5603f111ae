import FingerKey
import FingerKeyPlatform
import FingerKeySystem
import FingerKeyTestSupport
import Fprint
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct RevocationTests {
  enum EnrollmentEdit: CaseIterable {
    case added
    case swapped
    case addedAndRemoved
    case lastRemoved

    /// How the status marks the fingers afterwards.
    var marks: [Status.EnrolledFinger.Change] {
      switch self {
      case .added: [.added, .same]
      case .swapped: [.replaced]
      case .addedAndRemoved: [.same]
      case .lastRemoved: [.removed]
      }
    }
  }

  private func apply(_ edit: EnrollmentEdit, on bench: Bench) async throws {
    let reader = try await bench.listed()
    switch edit {
    case .added:
      try await bench.enroll(.leftThumb, touch: "thumb")
    case .swapped:
      try await bench.enroll(touch: "other", replacing: true)
    case .addedAndRemoved:
      try await bench.enroll(.leftThumb, touch: "thumb")
      try await bench.client.delete(.leftThumb, on: reader, of: "alice")
    case .lastRemoved:
      try await bench.client.deleteAll(on: reader, of: "alice")
    }
  }

  @Test(arguments: EnrollmentEdit.allCases)
  func anyChangeOfFingersRevokesPermanently(edit: EnrollmentEdit) async throws {
    try await Desk.ready { desk in
      try await desk.restart { try await apply(edit, on: desk.bench) }
      #expect(await desk.reasons() == [.enrollmentChanged, .enrollmentChanged])
      try await desk.alice.unlock(password: password)
      #expect(await desk.reasons() == [.enrollmentChanged, .enrollmentChanged])

      let status = try await desk.alice.status()
      #expect(status.signIn == .revoked)
      #expect(status.fingers.map(\.change) == edit.marks)
    }
  }

  @Test func enablingAgainTrustsOnlyTheFingersThatWereShownAndBringsNoTokenBack() async throws {
    try await Desk.ready { desk in
      let shownBefore = try await desk.alice.status().enrollment
      try await desk.enrollLeftThumb()
      let reason = await desk.reason(.enabling(with: password, enrollment: shownBefore))
      #expect(reason == .enrollmentChanged)

      let shownAfter = try await desk.alice.status().enrollment
      try await desk.touch(.enabling(with: password, enrollment: shownAfter), with: ["thumb"])
      #expect(await desk.reasons() == [nil, .enrollmentChanged])
    }
  }

  @Test func anotherUsersFingerRevokesNothingAndOpensNothing() async throws {
    try await Desk.ready { desk in
      try await desk.restart { try await desk.bench.enroll(touch: "bob's", for: "bob") }
      #expect(await desk.reason(.token(), with: ["bob's"], .oneAttempt) == .tooManyAttempts)
      #expect(await desk.reasons() == [nil, nil])
    }
  }

  @Test func aNewPasswordRevokesSignInAndAForcedResetEverything() async throws {
    try await Desk.ready { desk in
      desk.platform.setPassword("another")
      #expect(await desk.reasons() == [.passwordChanged, nil])

      desk.platform.setPassword("secret")
      desk.platform.accounts["alice"]?.shadow?.lastChange = 0
      #expect(await desk.reasons() == [.passwordChanged, .passwordChanged])

      desk.platform.accounts["alice"]?.shadow?.lastChange = 20000
      #expect(await desk.reasons() == [.passwordChanged, .passwordChanged])
    }
  }

  @Test func aReportedPasswordChangeRevokesOnlyANetworkAccount() async throws {
    try await Desk.ready { desk in
      try await desk.call("NotePasswordChange")
      #expect(await desk.reasons() == [nil, nil])

      desk.platform.accounts["alice"] = Account(name: "alice", uid: 1000, home: "/", shadow: nil)
      try await desk.call("NotePasswordChange")
      #expect(await desk.reasons() == [.passwordChanged, nil])
    }
  }

  @Test func aNewAccountOfTheSameNameInheritsNothing() async throws {
    try await Desk.ready { desk in
      let shadow = desk.platform.accounts["bob"]?.shadow
      desk.platform.accounts["alice"] = Account(name: "alice", uid: 1001, home: "/", shadow: shadow)
      #expect(await desk.reasons() == [.notEnabled, .notEnabled])
    }
  }

  @Test func anAdministratorRevokesEveryCredentialAndTheUserGetsOneNotice() async throws {
    try await Desk.ready { desk in
      #expect(try await desk.alice.revoke(user: "bob") == 0)
      #expect(try await desk.alice.revoke(user: "alice") == 2)
      #expect(await desk.reasons() == [.revoked, .revoked])
      let credentials = try await desk.alice.credentials()
      #expect(credentials.map(\.revocation?.reason) == [.revoked, .revoked])

      for expected in [Refusal(.revoked).message, nil] {
        let advice = try await desk.call(
          "NoteSignIn",
          .string("sudo"),
          options: ["can-show": .bool(true)])
        #expect(advice.first?.dictionary?["notice"]?.string == expected)
      }
    }
  }

  @Test(arguments: [true, false])
  func stateWithoutItsMachineOrHostKeyIsLost(isMoved: Bool) async throws {
    try await Desk.ready { desk in
      try await desk.restart {
        if isMoved {
          desk.platform.machine = "another"
        } else {
          try desk.bench.folder.remove("state/host.key")
        }
      }
      #expect(await desk.reasons() == [.keyLost, .keyLost])
    }
  }

  @Test func sevenIdleDaysPauseSignInAndEndAToken() async throws {
    try await Desk.ready { desk in
      desk.platform.pass(7 * day - 1)
      #expect(await desk.reasons() == [nil, nil])
      desk.platform.pass(7 * day)
      #expect(await desk.reasons() == [.idle, .expired])
      try await desk.alice.unlock(password: password)
      #expect(await desk.reasons() == [nil, .expired])
    }
  }

  @Test(arguments: [true, false])
  func aTokenEndsAfterThirtyDays(isRefreshed: Bool) async throws {
    try await Desk.ready { desk throws in
      let expectedToken = isRefreshed ? "new" : "old"
      for wait in [6 * day, 6 * day, 6 * day, 6 * day, 6 * day - 1] {
        desk.platform.pass(wait)
        if isRefreshed {
          try await desk.touch(.refresh { "new" })
        }
        #expect(try await desk.token() == expectedToken)
      }
      desk.platform.pass(1)
      #expect(await desk.reason(.token()) == .expired)
    }
  }

  @Test func aTokenCanAskForAShortOrAnUnlimitedLifetime() async throws {
    try await Desk.run { desk in
      try await desk.touch(.store("short", for: "brief", lifetime: .atMost(.seconds(60))))
      try await desk.touch(.store("endless", lifetime: .unlimited))
      let credentials = try await desk.alice.credentials()
      #expect(credentials.map(\.expires) == [desk.platform.clock.date + 60, nil])

      desk.platform.pass(59)
      #expect(await desk.reason(.token(for: "brief")) == nil)
      desk.platform.pass(1)
      #expect(await desk.reason(.token(for: "brief")) == .expired)

      try await desk.restart { desk.platform.pass(3650 * day) }
      #expect(try await desk.token() == "endless")
    }
  }

  @Test func aClockSetBackByOverADayNeedsThePassword() async throws {
    try await Desk.ready { desk in
      desk.platform.clock.date -= day
      #expect(await desk.reasons() == [nil, nil])
      desk.platform.clock.date -= 1
      #expect(await desk.reasons() == [.idle, .idle])
      try await desk.alice.unlock(password: password)
      #expect(await desk.reasons() == [nil, nil])
    }
  }
}
