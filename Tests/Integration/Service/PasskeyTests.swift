import FingerKey
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyTestSupport
import FingerKeyVault
import Testing

/// What is stored, and what can lose it.
@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct PasskeyTests {
  private func deleting(_ ids: [[UInt8]]?, password: Secret? = nil) -> Touch<Int> {
    Touch { try await $0.deletePasskeys(ids, password: password, prompt: $1) }
  }

  @Test func withoutTheUnitPasskeysStayOff() async throws {
    try await Desk.run(readers: nil) { desk throws in
      #expect(await refusal { try await desk.alice.enablePasskeys() }?.has(PasskeyMessage.notInstalled) == true)
      #expect(try await !desk.alice.passkeyStatus().isEnabled)
    }
  }

  @Test func eachAccountSignsUnlessTheSiteNamesOneAndNothingIsOverwritten() async throws {
    try await PasskeyDesk.run { passkeys in
      #expect(await refusalReason { try await passkeys.signIn() } == .notEnabled)
      let old = try await passkeys.create("ann")
      try await passkeys.create("bo")
      try await passkeys.create("ann")
      #expect(try await passkeys.signIn() == ["ann", "bo"])
      #expect(try await passkeys.signIn(ids: [[1], old]) == ["ann"])

      var excluding = passkeys.creation()
      excluding.excludedIDs = [old]
      try await passkeys.desk.touch(passkeys.authorizing(.create))
      #expect(await refusalReason { try await passkeys.device.create(excluding) } == .accountMismatch)
      #expect(await passkeys.desk.reason(passkeys.authorizing(.create, site: "io.systemd.cryptsetup")) == .notAllowed)
      try await passkeys.asUser { () async throws in
        #expect(try await passkeys.desk.alice.passkeys().map(\.isReplaced) == [false, false, true])
        #expect(try await passkeys.desk.alice.credentials() == [])
      }
    }
  }

  @Test func aProtectedPasskeyIsFoundOnlyAfterATouchForItsSite() async throws {
    try await PasskeyDesk.run { passkeys in
      let plain = try await passkeys.create()
      var creation = passkeys.creation(for: "bo")
      creation.protectionLevel = 3
      try await passkeys.desk.touch(passkeys.authorizing(.create))
      let protected = try await passkeys.device.create(creation).passkey.id

      try await passkeys.desk.touch(passkeys.authorizing(.signIn, site: "example.com"))
      #expect(try await passkeys.device.find([plain, protected], site: PasskeyDesk.site) == [plain])
      #expect(try await passkeys.device.find([plain, protected], site: "example.com") == [])
      try await passkeys.desk.touch(passkeys.authorizing(.signIn))
      #expect(try await passkeys.device.find([plain, protected], site: PasskeyDesk.site) == [protected, plain])
    }
  }

  @Test func aNewFingerOpensNothingUntilItIsTrusted() async throws {
    try await PasskeyDesk.run { passkeys in
      let desk = passkeys.desk
      let id = try await passkeys.create()
      try await desk.enrollLeftThumb()
      try await passkeys.subscribe()
      for authorization in [passkeys.authorizing(.signIn), passkeys.authorizing(.create)] {
        #expect(await desk.reason(authorization, with: ["thumb"]) == .enrollmentChanged)
      }
      #expect(await passkeys.asUser { await desk.reason(deleting([id]), with: ["thumb"]) } == .enrollmentChanged)

      let question = try await passkeys.askPassword(for: .create, after: .enrollmentChanged)
      #expect(await passkeys.give(password, for: question.id) == nil)
      try await question.call.value
      _ = try await passkeys.device.create(passkeys.creation(for: "bo"))
      #expect(try await passkeys.device.status().suspension?.reason == .enrollmentChanged)

      try await passkeys.asUser { try await desk.touch(.trust) }
      #expect(try await passkeys.signIn() == ["bo", "ann"])
    }
  }

  @Test func deletingNeedsApprovalAndDisablingErasesNothing() async throws {
    try await PasskeyDesk.run { passkeys in
      let desk = passkeys.desk
      let ann = try await passkeys.create("ann")
      try await passkeys.create("bo")
      try await passkeys.asUser { try await desk.alice.disablePasskeys() }
      #expect(await desk.reason(passkeys.authorizing(.signIn)) == .notEnabled)

      try await passkeys.asUser { () async throws in
        #expect(await desk.reason(deleting([ann]), with: []) == .cancelled)
        #expect(await desk.reason(deleting([ann], password: Secret("wrong"))) == .wrongPassword)
        #expect(await desk.reason(deleting([[1]])) == .notEnabled)
        #expect(try await desk.touch(deleting([ann])) == 1)
        #expect(try await desk.alice.passkeys().map(\.account) == ["bo"])
      }
      desk.platform.callerIsPasskeyDevice = false
      desk.platform.callerUID = nil
      #expect(try await desk.alice.revoke(user: "alice") == 1)
      #expect(try await desk.alice.passkeys() == [])

      try await desk.alice.enablePasskeys()
      desk.platform.callerIsPasskeyDevice = true
      try await passkeys.create("cy")
      #expect(try await passkeys.signIn() == ["cy"])
    }
  }

  @Test func anotherMachinesPasskeysAreKeptUntilThePasswordDeletesThem() async throws {
    try await PasskeyDesk.run { passkeys in
      let desk = passkeys.desk
      try await passkeys.create()
      try await desk.restart { desk.platform.machine = String(repeating: "f", count: 32) }
      try await passkeys.subscribe()
      try await passkeys.asUser { () async throws in
        #expect(try await desk.alice.passkeyStatus().suspension?.reason == .keyLost)
        #expect(await desk.reason(deleting(nil)) == .keyLost)
        #expect(try await desk.touch(deleting(nil, password: password)) == 1)
      }
      try await passkeys.create()
      #expect(try await passkeys.signIn() == ["ann"])
    }
  }

  @Test func aRefusedRequestDoesNotEndTheFirstCreation() async throws {
    try await PasskeyDesk.run { passkeys in
      let desk = passkeys.desk
      let creation = try await desk.armed(passkeys.authorizing(.create))
      let other = try PasskeyConnection(client: desk.client(for: nil), uid: 1000)
      defer { other.close() }
      let signIn = PasskeyAuthorization(.signIn, site: PasskeyDesk.site)
      #expect(await refusalReason { try await other.authorize(signIn, prompt: .plain) } == .busy)
      try desk.present("index")
      try await creation.value
      #expect(try await passkeys.device.create(passkeys.creation()).passkey.account == "ann")
    }
  }

  @Test func aSiteHasALimitedNumberOfPasskeys() async throws {
    try await PasskeyDesk.run { passkeys in
      try await passkeys.create()
      for number in 1..<Limits.passkeysPerSite {
        let question = try await passkeys.askPassword(for: .create, after: .passwordChosen)
        #expect(await passkeys.give(password, for: question.id) == nil)
        try await question.call.value
        _ = try await passkeys.device.create(passkeys.creation(for: String(number)))
      }
      #expect(await passkeys.desk.reason(passkeys.authorizing(.create)) == .tooLarge)
      #expect(try await passkeys.signIn().count == Limits.passkeysPerSite)
      try await passkeys.create(site: "example.com")
    }
  }

  @Test func aUserHasALimitedNumberOfPasskeys() async throws {
    try await PasskeyDesk.run { passkeys in
      let desk = passkeys.desk
      try await passkeys.create()
      try await desk.restart {
        let vault = try Vault(directory: desk.bench.folder["state"], machineID: desk.platform.machine)
        let alice = Owner(name: "alice", uid: 1000)
        let first = try #require(try vault.passkeys(of: alice, site: nil).first)
        let copies: [Vault.Attachment] = (2..<Limits.passkeysPerUser).map { number in
          var copy = first
          copy.details = PasskeyPayload(id: Array(String(number).utf8), site: "\(number).example")
          copy.details.point = first.details.point
          return .passkey(.add(copy))
        }
        let state = try vault.loadState(of: alice)
        try vault.save(state, over: state, of: alice, with: copies, durable: false)
      }
      try await passkeys.subscribe()
      try await passkeys.create("bo")
      #expect(await desk.reason(passkeys.authorizing(.create, site: "example.com")) == .tooLarge)
      #expect(try await passkeys.signIn() == ["bo", "ann"])
    }
  }
}
