import FingerKey
import FingerKeyDBus
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem
import FingerKeyTestSupport
import FingerKeyVault
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct LimitTests {
  private func text(_ count: Int) -> String { String(repeating: "x", count: count) }

  @Test func theServiceTakesInputUpToEachLimitAndNoMore() async throws {
    try await Desk.run { desk in
      let (app, account, reason) = (try AppID(validating: text(255)), text(255), Prompt(reason: text(255)))
      try await desk.touch(.store(text(65536), for: app, account: account, context: text(16384)), reason)
      let token = try await desk.touch(.token(for: app, account: account))
      #expect(token.secret.count == 65536 && token.context == text(16384))
      let excesses: [Touch<Void>] = [
        .store(text(65537)), .store(text(1 << 20)), .store("a", context: text(16385)), .store("a", account: text(256)),
        .signIn(text(256)),
      ]
      for excess in excesses { #expect(await desk.reason(excess, with: []) == .tooLarge) }
      #expect(await desk.reason(.verify, with: [], Prompt(reason: text(256))) == .tooLarge)
      #expect(await refusal { try await desk.call("GetToken", .string(text(256))) }?.reason == .tooLarge)
      for (size, expected) in [(0, Reason.invalid), (511, .wrongPassword), (512, .tooLarge)] {
        #expect(await refusal { try await desk.alice.unlock(password: Secret(text(size))) }?.reason == expected)
      }
      #expect(await desk.reason(.store(""), with: []) == .invalid)
      #expect(await desk.reason(.store("a")) == nil)
    }
  }

  @Test func aChallengeHasOneByteTo4KiB() async throws {
    try await Desk.run { desk in
      for (size, expected) in [(4096, nil), (4097, Reason.tooLarge), (0, .invalid)] {
        let challenge = text(size)
        let creating = Touch { try await $0.createKey(for: notes, challenge: challenge, prompt: $1) }
        #expect(await desk.reason(creating) == expected)
        #expect(await desk.reason(Touch { try await $0.sign(challenge, for: notes, prompt: $1) }) == expected)
      }
    }
  }

  @Test func aUserHasAtMost256Credentials() async throws {
    try await Desk.run { desk in
      try await desk.touch(.store("old"))
      try await desk.restart {
        let vault = try Vault(directory: desk.bench.folder["state"], machineID: desk.host.machine)
        let owner = Owner(name: "alice", uid: 1000)
        let old = try vault.ledger(of: owner)
        var new = old
        for number in 2...255 {
          new.records[CredentialID(.token, try AppID(validating: "app\(number)"))] = old.records.values.first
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
      let get: @EventLoop (String, BusDictionary) async -> Refusal? = { app, options in
        await refusal { try await desk.call("GetToken", .string(app), options: options) }
      }
      for timeout in [BusValue.uint32(1), .int32(1), .int64(1), .uint64(1)] {
        #expect(await get("app", ["timeout": timeout])?.reason == .notEnabled)
      }
      let bad: [BusDictionary] = [
        ["context": .string("another method's")], ["timeout": .string("1")], ["timeout": .uint32(0)],
        ["attempts": .int32(-1)], ["attempts": .uint64(.max)], ["refresh": .uint32(1)], ["reason": .string("a\nb")],
        ["account": .bytes(Secret("ann"))],
      ]
      for options in bad { #expect(await get("app", options)?.reason == .invalid, "\(options)") }
      for app in ["", " ", "a\u{1B}[2J"] { #expect(await get(app, [:])?.reason == .invalid) }
      let misspelt = await get("app", ["timeuot": .uint32(1)])
      #expect(misspelt?.reason == .invalid && misspelt?.message.contains("`timeout`") == true)
      let stranger = Client(user: "../alice", busAddress: desk.bench.address)
      #expect(await refusal { try await stranger.status() }?.reason == .invalid)
    }
  }

  @Test func aRequestThatArrivesAsTheServiceExitsIsServed() async throws {
    try await Desk.run(readers: nil) { desk in
      await desk.stop()
      let bus = try desk.bench.connect()
      var late: PendingCall?
      try await desk.start(idleTime: .milliseconds(1)) {
        late = bus.start(
          "ListCredentials", on: .service(ServiceLocations.bus), [.dictionary([:])], timeout: .seconds(60))
        #expect(throws: Never.self) { try bus.blockUntilRouted() }
      }
      await desk.waitForExit()
      #expect(try await late?.reply().values == [.dictionaries([])])
    }
  }

  @Test func theServiceExitsWhenIdleButNotDuringAPrompt() async throws {
    try await Desk.run { desk in
      await desk.stop()
      try await desk.start(idleTime: .seconds(2))
      let call = desk.begin(.verify, Prompt(reason: nil, timeout: .seconds(3)))
      #expect(await refusal { try await call.value }?.reason == .timedOut)
      #expect(try await desk.misses == 0)
      await desk.waitForExit()
      #expect(await desk.reason(.verify) == .serviceUnavailable)
    }
  }
}
