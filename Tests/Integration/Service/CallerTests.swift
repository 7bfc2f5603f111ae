import FingerKey
import FingerKeySettings
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct CallerTests {
  /// Calls as bob, through `busctl`.
  private func asBob(_ desk: Desk, _ words: String) async throws -> String {
    let command = ["busctl", "--address=" + desk.bench.address, "call"] + words.split(separator: " ").map(String.init)
    return try await desk.bench.output(of: command, as: nobody)
  }

  @Test func onlyRootMayNameAnotherUser() async throws {
    try await Desk.ready { desk throws in
      let service = "\(ServiceLocations.bus) \(ServiceLocations.path) \(ServiceLocations.interface) "
      for own in ["0", "1 user s bob"] {
        #expect(try await asBob(desk, service + "ListCredentials a{sv} " + own) == "aa{sv} 0\n")
      }
      let methods = [
        "a{sv}": "GetStatus ListCredentials GetLog GetStatistics Lock Verify NotePasswordChange",
        "sa{sv} \(notes)": "GetToken DeleteToken SignIn NoteSignIn CreateKey DeleteKey GetApp UpdateApp",
        "aya{sv} 1 65": "Enable Disable Unlock", "saya{sv} \(notes) 1 65": "StoreToken ReplaceToken",
        "ssa{sv} \(notes) nonce": "Sign",
      ]
      let calls = methods.flatMap { arguments, names in names.split(separator: " ").map { "\($0) \(arguments)" } }
      for call in calls {
        #expect(try await asBob(desk, service + call + " 1 user s alice").contains(Refusal(.notAllowed).message))
      }
      #expect(try await asBob(desk, service + "Revoke sa{sv} alice 0").contains(Refusal(.notAllowed).message))
      #expect(try await asBob(desk, service + "Revoke sa{sv} bob 0").contains("Only root"))
      let message = Refusal(.notEnabled, of: .token).message
      #expect(try await asBob(desk, service + "GetToken sa{sv} \(notes) 0").contains(message))
      #expect(await desk.reasons() == [nil, nil])
    }
  }

  @Test func onlyRootMayTakeTheServicesName() async throws {
    try await Desk.run(readers: nil) { desk throws in
      await desk.stop()
      let driver = "org.freedesktop.DBus /org/freedesktop/DBus org.freedesktop.DBus RequestName su "
      #expect(try await asBob(desk, driver + StandIn.name + " 4") == "u 1\n")
      #expect(try await asBob(desk, driver + ServiceLocations.bus + " 4").contains("Access denied"))
    }
  }

  @Test func aSandboxedAppIsKeptToItsOwnID() async throws {
    try await Desk.ready { desk in
      let (alice, own) = (desk.alice, "org.example.Boxed" as AppID)
      desk.host.sandbox = own
      try await desk.touch(.store("own", for: own))
      #expect(try await desk.touch(.token(for: own)).secret == Secret("own"))
      #expect(try await alice.credentials().map(\.app) == [own])
      #expect(await desk.reasons() == [.notAllowed, .notAllowed])
      #expect([await desk.reason(.store("new")), await desk.reason(.enable)] == [.notAllowed, .notAllowed])
      let others: [@EventLoop () async throws -> Void] = [
        { try await alice.deleteToken(for: notes) }, { try await alice.lock() }, { _ = try await alice.log() },
        { try await alice.unlock(password: password) }, { try await alice.disable(password: password) },
        { try await alice.revoke(user: "alice") }, { try await desk.call("NotePasswordChange") },
        { try await alice.deleteKey(for: notes) }, { _ = try await alice.state(of: notes) },
        { try await alice.update(notes, isDeclined: true) },
        { try await alice.createKey(for: notes, prompt: Prompt(reason: nil)) },
        { _ = try await alice.sign("nonce", for: notes, prompt: Prompt(reason: nil)) },
      ]
      for call in others { #expect(await refusal(of: call)?.reason == .notAllowed) }
      desk.host.sandbox = nil
      #expect(try await desk.token() == "old")
    }
  }
}
