import FingerKey
import FingerKeyDBus
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyTestSupport
import FingerKeyVault
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct LimitTests {
  @Test func theServiceAcceptsInputUpToEachLimitAndNoMore() async throws {
    try await Desk.run { desk in
      let label = text(bytes: 255)
      let app = try AppID(validating: label)
      let context = text(bytes: 16384)
      let largest = Touch.store(text(bytes: 65536), for: app, account: label, context: context)
      try await desk.touch(largest, Prompt(reason: label))
      let token = try await desk.touch(.token(for: app, account: label))
      #expect(token.secret.count == 65536)
      #expect(token.context == context)

      let longLabel = text(bytes: 256)
      let tooLarge: [Touch<Void>] = [
        .store(text(bytes: 65537)),
        .store(text(bytes: 1 << 20)),
        .store("a", context: text(bytes: 16385)),
        .store("a", account: longLabel),
        .signIn(longLabel),
      ]
      for call in tooLarge {
        #expect(await desk.reason(call, with: []) == .tooLarge)
      }
      #expect(await desk.reason(.verify, with: [], Prompt(reason: longLabel)) == .tooLarge)
      let longAppID = await refusal { try await desk.call("GetToken", .string(longLabel)) }
      #expect(longAppID?.reason == .tooLarge)

      for (size, expected) in [(0, Reason.invalid), (511, .wrongPassword), (512, .tooLarge)] {
        let guess = Secret(text(bytes: size))
        #expect(await refusalReason { try await desk.alice.unlock(password: guess) } == expected)
      }
      #expect(await desk.reason(.store(""), with: []) == .invalid)
      #expect(await desk.reason(.store("a")) == nil)
    }
  }

  @Test func aChallengeHasOneByteTo4KiB() async throws {
    try await Desk.run { desk in
      for (size, expected) in [(4096, nil), (4097, Reason.tooLarge), (0, .invalid)] {
        let challenge = text(bytes: size)
        #expect(await desk.reason(.createKey(challenge: challenge)) == expected)
        #expect(await desk.reason(.sign(challenge)) == expected)
      }
    }
  }

  @Test func aUserHasAtMost256Credentials() async throws {
    try await Desk.run { desk in
      try await desk.touch(.store("old"))
      // Copying the record in the database saves 254 touches.
      try await desk.restart {
        let directory = desk.bench.folder["state"]
        let vault = try Vault(directory: directory, machineID: desk.platform.machine)
        let owner = Owner(name: "alice", uid: 1000)
        let old = try vault.loadState(of: owner)
        var new = old
        for number in 2...255 {
          let app = try AppID(validating: "app\(number)")
          new.records[CredentialID(.token, app)] = old.records.values.first
        }
        try vault.save(new, over: old, of: owner, durable: false)
      }

      #expect(await desk.reason(.store("a", for: "app256")) == nil)
      #expect(await desk.reason(.store("a", for: "app257"), with: []) == .tooLarge)
      #expect(await desk.reason(.store("new")) == nil)
      #expect(try await desk.alice.credentials().count == 256)
      try await desk.alice.deleteToken(for: notes)
      #expect(await desk.reason(.store("a", for: "app257")) == nil)
    }
  }

  @Test func aMalformedRequestIsInvalid() async throws {
    try await Desk.run(readers: nil) { desk in
      let getToken: @EventLoop (String, BusDictionary) async -> Refusal? = { app, options in
        await refusal { try await desk.call("GetToken", .string(app), options: options) }
      }
      for timeout in [BusValue.uint32(1), .int32(1), .int64(1), .uint64(1)] {
        #expect(await getToken("app", ["timeout": timeout])?.reason == .notEnabled)
      }

      let badOptions: [BusDictionary] = [
        ["context": .string("another method's")],
        ["timeout": .string("1")],
        ["timeout": .uint32(0)],
        ["attempts": .int32(-1)],
        ["attempts": .uint64(.max)],
        ["refresh": .uint32(1)],
        ["reason": .string("a\nb")],
        ["account": .bytes(Secret("ann"))],
      ]
      for options in badOptions {
        #expect(await getToken("app", options)?.reason == .invalid, "\(options)")
      }
      for app in ["", " ", "a\u{1B}[2J"] {
        #expect(await getToken(app, [:])?.reason == .invalid)
      }

      let misspelled = try #require(await getToken("app", ["timeuot": .uint32(1)]))
      #expect(misspelled.reason == .invalid)
      #expect(misspelled.message.contains("`timeout`"))
      let stranger = desk.client(for: "../alice")
      #expect(await refusalReason { try await stranger.status() } == .invalid)
    }
  }

  @Test func aRequestThatArrivesAsTheServiceExitsIsServed() async throws {
    try await Desk.run(readers: nil) { desk in
      await desk.stop()
      let bus = try desk.bench.connect()
      var lateCall: PendingCall?
      try await desk.start(idleTime: .milliseconds(1)) {
        lateCall = bus.start(
          "ListCredentials",
          on: serviceTarget,
          [.dictionary([:])],
          timeout: generousTimeout)
        #expect(throws: Never.self) { try bus.blockUntilRouted() }
      }
      await desk.waitForExit()
      #expect(try await lateCall?.reply().values == [.dictionaries([])])
    }
  }

  @Test func theServiceExitsWhenIdleButNotDuringAPrompt() async throws {
    try await Desk.run { desk in
      await desk.stop()
      try await desk.start(idleTime: .seconds(2))
      let call = desk.begin(.verify, Prompt(reason: nil, timeout: .seconds(3)))
      #expect(await call.reason == .timedOut)
      #expect(try await desk.misses == 0)
      await desk.waitForExit()
      #expect(await desk.reason(.verify) == .serviceUnavailable)
    }
  }
}
