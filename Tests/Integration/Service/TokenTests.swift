import FingerKey
import FingerKeyDBus
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct TokenTests {
  @Test func aTokenComesBackByteForByteAndIsStoredOnlyEncrypted() async throws {
    try await Desk.run { desk in
      let folder = desk.bench.folder
      let bytes = Array(UInt8.min...UInt8.max)
      let context = #"{"role":"keeper of the notes"}"#
      let storing = Touch { client, prompt in
        try await client.storeToken(
          Secret(bytes),
          for: notes,
          account: "ann",
          context: context,
          prompt: prompt)
      }
      try await desk.touch(storing)

      #expect(try folder.files(holding: notes.name.utf8, in: "state") != [])
      let print = try folder.read("prints/alice/virtual_device_storage/0/7")
      for secret in [Array(bytes[64..<80]), Array(context.utf8), print] {
        #expect(try folder.files(holding: secret, in: "state") == [])
      }

      try await desk.restart()
      let token = try await desk.touch(.token())
      #expect(token.secret == Secret(bytes))
      #expect(token.context == context)
      #expect(token.credential.account == "ann")
      #expect(token.credential.protection == .hostKey)
      let withoutTouch = await desk.reason(.token(), with: [])
      #expect(withoutTouch == .cancelled, "each release needs its own touch")
    }
  }

  @Test func aRefusedOrCancelledStoreLeavesTheOldToken() async throws {
    try await Desk.ready { desk in
      #expect(await desk.reason(.store("new"), with: []) == .cancelled)
      #expect(await desk.reason(.store("new"), with: ["wrong"], .oneAttempt) == .tooManyAttempts)
      #expect(try await desk.token() == "old")
      try await desk.touch(.store("new"))
      #expect(try await desk.token() == "new")
    }
  }

  @Test func deletingNeedsNoTouchWhateverIsBlocked() async throws {
    try await Desk.ready { desk in
      try await desk.alice.lock()
      desk.platform.settingsText = "broken"
      desk.platform.origin.place = .elsewhere
      #expect(try await desk.alice.deleteToken(for: notes))
      #expect(try await !desk.alice.deleteToken(for: notes))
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
      await #expect(throws: CancellationError.self) {
        try await desk.touch(.refresh { throw CancellationError() })
      }
      #expect(await desk.reason(.refresh { "" }) == .invalid)
      #expect(try await desk.token() == "old")

      try await desk.touch(.refresh { "new" })
      let token = try await desk.touch(.token())
      #expect(token.secret == Secret("new"))
      #expect(token.context == "{}")
      #expect(token.credential.account == "ann")
    }
  }

  @Test(arguments: [Reason.revoked, .notEnabled, .lockedOut, .notAllowed])
  func aRefreshCannotUndoWhatHappenedMeanwhile(expected: Reason) async throws {
    try await Desk.ready { desk in
      let refreshing = Touch.refresh {
        switch expected {
        case .revoked: try await desk.alice.revoke(user: "alice")
        case .notEnabled: try await desk.alice.deleteToken(for: notes)
        case .lockedOut: try await desk.alice.lock()
        default: try await desk.touch(.store("newer"))
        }
        return "stale"
      }
      #expect(await desk.reason(refreshing) == expected)
    }
  }

  @Test func aTouchAllowsOneReplacementOfThatTokenByThatConnection() async throws {
    try await Desk.ready { desk in
      try await desk.touch(.store("other", for: "other"))
      let own = try desk.bench.connect()
      let stranger = try desk.bench.connect()
      let reader = desk.reader
      try own.onProgress { event in
        if event == "waiting" { try? reader.touch("index") }
      }

      let refused = "org.fingerkey.Error.NotAllowed"
      try await getToken(on: own, refresh: false)
      #expect(await replaceToken(of: notes, with: "unasked", on: own) == refused)
      try await getToken(on: own, refresh: true)
      #expect(await replaceToken(of: "other", with: "misplaced", on: own) == refused)
      try await getToken(on: own, refresh: true)
      #expect(await replaceToken(of: notes, with: "a stranger's", on: stranger) == refused)
      #expect(await replaceToken(of: notes, with: "new", on: own) == nil)
      #expect(await replaceToken(of: notes, with: "again", on: own) == refused)
      #expect(try await desk.token() == "new")
    }
  }

  private func getToken(on bus: Bus, refresh: Bool) async throws {
    let options: BusDictionary = ["user": .string("alice"), "refresh": .bool(refresh)]
    try await bus.call(
      "GetToken",
      on: serviceTarget,
      [.string(notes.name), .dictionary(options)],
      timeout: generousTimeout)
  }

  /// Returns the name of the error, or nil after a success.
  private func replaceToken(of app: AppID, with text: String, on bus: Bus) async -> String? {
    let arguments: [BusValue] = [.string(app.name), .bytes(Secret(text)), forAlice]
    do {
      try await bus.call("ReplaceToken", on: serviceTarget, arguments)
      return nil
    } catch {
      return error.name
    }
  }
}
