import FingerKey
import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct TokenTests {
  @Test func aTokenComesBackByteForByteAndIsNowhereInTheClear() async throws {
    try await Desk.run { desk in
      let (bytes, context) = (Array(UInt8.min...UInt8.max), #"{"role":"keeper of the notes"}"#)
      try await desk.touch(
        Touch { try await $0.storeToken(Secret(bytes), for: notes, account: "ann", context: context, prompt: $1) })
      #expect(try desk.bench.folder.files(holding: notes.name.utf8, in: "state") != [])
      let print = try desk.bench.folder.read("prints/alice/virtual_device_storage/0/7")
      for secret in [Array(bytes[64..<80]), Array(context.utf8), print] {
        #expect(try desk.bench.folder.files(holding: secret, in: "state") == [])
      }
      try await desk.restart()
      let token = try await desk.touch(.token())
      #expect(token.secret == Secret(bytes) && token.context == context)
      #expect(token.credential.account == "ann" && token.credential.protection == .hostKey)
      #expect(await desk.reason(.token(), with: []) == .cancelled, "each release needs its own touch")
    }
  }

  @Test func aRefusedOrCancelledStoreLeavesTheOldToken() async throws {
    try await Desk.ready { desk in
      #expect(await desk.reason(.store("new"), with: []) == .cancelled)
      #expect(await desk.reason(.store("new"), with: ["wrong"], Prompt(reason: nil, attempts: 1)) == .tooManyAttempts)
      #expect(try await desk.token() == "old")
      try await desk.touch(.store("new"))
      #expect(try await desk.token() == "new")
    }
  }

  @Test func deletingNeedsNoTouchWhateverIsBlocked() async throws {
    try await Desk.ready { desk in
      try await desk.alice.lock()
      (desk.host.settingsText, desk.host.origin.place) = ("broken", .elsewhere)
      #expect(try await [desk.alice.deleteToken(for: notes), desk.alice.deleteToken(for: notes)] == [true, false])
      #expect(try await desk.alice.credentials().map(\.kind) == [.signIn])
    }
  }

  @Test func anotherAccountsTokenIsRefusedBeforeAnyTouch() async throws {
    try await Desk.run { desk in
      try await desk.touch(.store("ann's", account: "ann"))
      #expect(await desk.reason(.token(account: "ann")) == nil)
      #expect(await desk.reason(.token(account: "ben"), with: []) == .accountMismatch)
    }
  }

  @Test func aRefreshKeepsAccountAndContextAndAFailedOneKeepsTheToken() async throws {
    try await Desk.run { desk in
      try await desk.touch(.store("old", account: "ann", context: "{}"))
      await #expect(throws: CancellationError.self) { try await desk.touch(.refresh { throw CancellationError() }) }
      #expect(await desk.reason(.refresh { "" }) == .invalid)
      #expect(try await desk.token() == "old")
      try await desk.touch(.refresh { "new" })
      let token = try await desk.touch(.token())
      #expect(token.secret == Secret("new") && token.context == "{}" && token.credential.account == "ann")
    }
  }

  @Test(arguments: [Reason.revoked, .notEnabled, .lockedOut, .notAllowed])
  func aRefreshCannotUndoWhatHappenedMeanwhile(expected: Reason) async throws {
    try await Desk.ready { desk in
      let refresh = Touch.refresh {
        switch expected {
        case .revoked: try await desk.alice.revoke(user: "alice")
        case .notEnabled: try await desk.alice.deleteToken(for: notes)
        case .lockedOut: try await desk.alice.lock()
        default: try await desk.touch(.store("newer"))
        }
        return "stale"
      }
      #expect(await desk.reason(refresh) == expected)
    }
  }

  @Test func aTouchAllowsOneReplacementOfThatTokenByThatConnection() async throws {
    try await Desk.ready { desk in
      try await desk.touch(.store("other", for: "other"))
      let (own, stranger, reader) = (try desk.bench.connect(), try desk.bench.connect(), desk.reader)
      let (service, alice) = (BusTarget.service(ServiceLocations.bus), ["user": BusValue.string("alice")])
      try own.subscribe("member='Progress'") { if $0[0]?.string == "waiting" { try? reader.touch("index") } }
      let get: @EventLoop (Bool) async throws -> Void = {
        let options = alice.merging(["refresh": .bool($0)]) { $1 }
        try await own.call("GetToken", on: service, [.string(notes.name), .dictionary(options)], timeout: .seconds(60))
      }
      let replace: @EventLoop (Bus, AppID, String) async -> String? = { bus, app, text in
        let arguments: [BusValue] = [.string(app.name), .bytes(Secret(text)), .dictionary(alice)]
        do throws(BusError) { try await bus.call("ReplaceToken", on: service, arguments) } catch { return error.name }
        return nil
      }
      let refused = "org.fingerkey.Error.NotAllowed"
      try await get(false)
      #expect(await replace(own, notes, "unasked") == refused)
      try await get(true)
      #expect(await replace(own, "other", "misplaced") == refused)
      try await get(true)
      #expect(await replace(stranger, notes, "a stranger's") == refused)
      #expect(await replace(own, notes, "new") == nil)
      #expect(await replace(own, notes, "again") == refused)
      #expect(try await desk.token() == "new")
    }
  }
}
