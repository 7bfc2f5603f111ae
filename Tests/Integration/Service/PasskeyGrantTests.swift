import FingerKey
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyTestSupport
import Testing

/// Who gets a grant, and what it covers. Real clients check the signatures in the system tests.
@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct PasskeyGrantTests {
  @Test func oneTouchAllowsOneOperationForOneSite() async throws {
    try await PasskeyDesk.run { passkeys in
      let desk = passkeys.desk
      try await passkeys.create()
      try await passkeys.create(site: "example.com")
      #expect(await refusalReason { try await passkeys.sign() } == .notAllowed)
      #expect(try await passkeys.signIn() == ["ann"])
      #expect(await refusalReason { try await passkeys.sign() } == .notAllowed)

      // Each of these mistakes also uses the grant up.
      let mistakes: [@EventLoop () async throws -> Void] = [
        { _ = try await passkeys.sign(site: "example.com") },
        { _ = try await passkeys.device.create(passkeys.creation()) },
        { _ = try await passkeys.device.list() },
        { try await passkeys.device.delete() },
      ]
      for mistake in mistakes {
        try await desk.touch(passkeys.authorizing(.signIn))
        #expect(await refusalReason(of: mistake) == .notAllowed)
        #expect(await refusalReason { try await passkeys.sign() } == .notAllowed)
      }

      try await desk.touch(passkeys.authorizing(PasskeyAuthorization(.select)))
      #expect(await refusalReason { try await passkeys.sign() } == .notAllowed)
    }
  }

  @Test func aGrantServesOnlyItsConnectionItsUserAndTheAccountThatWasShown() async throws {
    try await PasskeyDesk.run { passkeys in
      let desk = passkeys.desk
      let ann = try await passkeys.create("ann")
      let bo = try await passkeys.create("bo")
      let forAnn = PasskeyAuthorization(.signIn, site: PasskeyDesk.site, ids: [ann])
      try await passkeys.forgetPrompts()
      try await desk.touch(passkeys.authorizing(forAnn))
      let shown = try await passkeys.nextPrompt().payload
      #expect(shown.request?.english == #"browser wants to sign in to example.org as "ann"."#)

      let other = try PasskeyConnection(client: desk.client(for: nil), uid: 1000)
      defer { other.close() }
      let signing = PasskeySigning(site: PasskeyDesk.site, clientDataHash: PasskeyDesk.hash)
      #expect(await refusalReason { try await other.sign(signing) } == .notAllowed)
      #expect(await refusalReason { try await passkeys.sign(ids: [bo]) } == .notEnabled)

      try await desk.touch(passkeys.authorizing(PasskeyAuthorization(.create, site: PasskeyDesk.site, account: "cy")))
      #expect(await refusalReason { try await passkeys.device.create(passkeys.creation(for: "di")) } == .notAllowed)

      let ofBob = try PasskeyConnection(client: desk.client(for: nil), uid: nobody)
      defer { ofBob.close() }
      #expect(try await ofBob.list() == [])
      #expect(await refusalReason { try await ofBob.find([ann], site: PasskeyDesk.site) } == .notEnabled)
    }
  }

  @Test func aGrantEndsWithWhateverCouldMeanThatSomeoneElseIsThere() async throws {
    try await PasskeyDesk.run { passkeys in
      let desk = passkeys.desk
      let platform = desk.platform
      try await passkeys.create()
      @EventLoop func pass(_ seconds: Int) {
        platform.pass(seconds)
        platform.skippedTimeAwake += .seconds(seconds)
      }
      let events: [(Reason?, @EventLoop () async throws -> Void)] = [
        (nil, { pass(14) }),
        (.notAllowed, { pass(15) }),
        // Only one of the two clocks runs while the machine sleeps.
        (.notAllowed, { platform.pass(10) }),
        (.notAllowed, { platform.sessionInFront += "1" }),
        (.notLocal, { platform.screenLock = .locked }),
        (.notLocal, { platform.remoteClients = [PasskeyDesk.browser.pid] }),
        (.notAllowed, { try await passkeys.asUser { try await desk.alice.lock() } }),
      ]
      for (expected, event) in events {
        try await desk.touch(passkeys.authorizing(.signIn))
        try await event()
        #expect(await refusalReason { try await passkeys.sign() } == expected)
        platform.screenLock = .unlocked
        platform.remoteClients = []
      }
    }
  }

  @Test func aGrantThatIsUsedInTimeOutlastsASlowOperation() async throws {
    try await PasskeyDesk.run { passkeys in
      let platform = passkeys.desk.platform
      try await passkeys.create()
      try await passkeys.desk.touch(passkeys.authorizing(.signIn))
      // The account is looked up before the operation and after it.
      platform.duringLookup = {
        platform.pass(10)
        platform.skippedTimeAwake += .seconds(10)
      }
      #expect(try await passkeys.sign() == ["ann"])
    }
  }

  @Test func everyProgramThatHasTheDeviceOpenMustBeAtTheMachine() async throws {
    try await PasskeyDesk.run { passkeys in
      let desk = passkeys.desk
      let id = try await passkeys.create()
      let second = Caller(uid: 1000, pid: 200, program: "/tmp/other", sandbox: nil)
      desk.platform.deviceHolders = [PasskeyDesk.browser, second]
      try await passkeys.forgetPrompts()
      #expect(try await passkeys.signIn() == ["ann"])
      let shown = try await passkeys.nextPrompt().payload.request?.messages.last
      #expect(shown == PasskeyRequestMessage.otherHolders(programs: #""other""#))

      desk.platform.remoteClients = [second.pid]
      desk.platform.deviceHolders = [PasskeyDesk.browser]
      let joinedDuringScan = try await desk.armed(passkeys.authorizing(.signIn))
      desk.platform.deviceHolders.append(second)
      try desk.present("index")
      #expect(await joinedDuringScan.reason == .notLocal)

      desk.platform.deviceHolders = [PasskeyDesk.browser]
      try await desk.touch(passkeys.authorizing(.signIn))
      desk.platform.deviceHolders.append(second)
      #expect(await refusalReason { try await passkeys.sign() } == .notLocal)

      for holders in [[PasskeyDesk.browser, second], []] {
        desk.platform.deviceHolders = holders
        #expect(await desk.reason(passkeys.authorizing(.signIn)) == .notLocal)
        #expect(await refusalReason { try await passkeys.device.find([id], site: PasskeyDesk.site) } == .notLocal)
      }
    }
  }

  @Test func onlyTheDeviceNamesAUIDAndItCanDoNothingElse() async throws {
    try await PasskeyDesk.run { passkeys in
      let status = try await passkeys.device.status()
      #expect(status.isEnabled)
      #expect(await refusalReason { try await passkeys.desk.alice.credentials() } == .notAllowed)
      #expect(await refusalReason { try await passkeys.desk.alice.enablePasskeys() } == .notAllowed)
      #expect(await passkeys.asUser { await refusalReason { try await passkeys.device.status() } } == .notAllowed)
    }
  }

  @Test func nothingIsAllowedWithoutAPromptOnTheScreen() async throws {
    try await PasskeyDesk.run { passkeys in
      let desk = passkeys.desk
      try await passkeys.create()
      var withPassword = PasskeyAuthorization(.signIn, site: PasskeyDesk.site)
      withPassword.password = password
      #expect(await desk.reason(passkeys.authorizing(withPassword)) == .invalid)

      let hidden = try await desk.armed(passkeys.authorizing(.signIn))
      let shownOrigin = desk.platform.origin
      desk.platform.origin.place = .userProgram
      desk.platform.origin.userIsAtSeat = true
      desk.platform.origin.desktopMayBeHidden = true
      try desk.present("index")
      #expect(await refusal { try await hidden.value } == .noSystemPrompt)
      desk.platform.origin = shownOrigin

      let deserted = try await desk.armed(passkeys.authorizing(.signIn))
      passkeys.viewer.close()
      #expect(await refusal { try await deserted.value } == .noSystemPrompt)
      #expect(await refusal { try await passkeys.signIn() } == .noSystemPrompt)
      let deleting = Touch { try await $0.deletePasskeys(nil, prompt: $1) }
      #expect(await passkeys.asUser { await refusal { try await desk.touch(deleting) } } == .noSystemPrompt)
    }
  }

  @Test func thePasswordInThePromptTakesThePlaceOfTheTouch() async throws {
    try await PasskeyDesk.run { passkeys in
      let desk = passkeys.desk
      try await passkeys.create()
      #expect(await desk.reason(passkeys.authorizing(.signIn), with: ["a", "b", "c"]) == .tooManyAttempts)
      let question = try await passkeys.askPassword(for: .signIn, after: .tooManyAttempts)
      #expect(question.payload.asksPassword)
      #expect(question.payload.cause?.reason == .tooManyAttempts)

      #expect(await passkeys.give(Secret("wrong"), for: question.id) == .wrongPassword)
      #expect(await passkeys.give(password, for: question.id, from: try desk.bench.connect()) == .cancelled)
      #expect(await refusalReason { try await passkeys.sign() } == .notAllowed)
      #expect(await passkeys.give(password, for: question.id) == nil)
      try await question.call.value
      #expect(try await passkeys.sign() == ["ann"])
      #expect(try await passkeys.signIn() == ["ann"])

      // The only copy of a secret stays within reach when an administrator turns the finger off.
      desk.turnOffInSettings()
      #expect(await desk.reason(passkeys.authorizing(.signIn)) == .disabledByAdmin)
      let second = try await passkeys.askPassword(for: .signIn, after: .disabledByAdmin)
      #expect(await passkeys.give(password, for: second.id) == nil)
      try await second.call.value
      #expect(try await passkeys.sign() == ["ann"])

      let deserted = try await passkeys.askPassword(for: .signIn, after: .passwordChosen)
      passkeys.viewer.close()
      #expect(await deserted.call.reason == .notAllowed)
    }
  }
}
