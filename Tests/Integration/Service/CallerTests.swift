import FingerKey
import FingerKeySettings
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct CallerTests {
  private let service: String =
    "\(ServiceLocations.bus) \(ServiceLocations.path) \(ServiceLocations.interface)"

  /// Makes a call as bob through `busctl`, and returns what that prints.
  private func callAsBob(_ desk: Desk, _ arguments: String) async throws -> String {
    let words = arguments.split(separator: " ").map(String.init)
    let command = ["busctl", "--address=" + desk.bench.address, "call"] + words
    return try await desk.bench.output(of: command, as: nobody)
  }

  @Test func onlyRootMayNameAnotherUser() async throws {
    try await Desk.ready { desk throws in
      for ownOptions in ["0", "1 user s bob"] {
        let output = try await callAsBob(desk, "\(service) ListCredentials a{sv} \(ownOptions)")
        #expect(output == "aa{sv} 0\n")
      }

      let methodsByArguments = [
        "a{sv}": "GetStatus ListCredentials GetLog GetStatistics Lock Verify NotePasswordChange",
        "sa{sv} \(notes)": "GetToken DeleteToken SignIn NoteSignIn CreateKey DeleteKey GetApp UpdateApp",
        "aya{sv} 1 65": "Enable Disable Unlock",
        "saya{sv} \(notes) 1 65": "StoreToken ReplaceToken",
        "ssa{sv} \(notes) nonce": "Sign",
      ]
      let notAllowed = Refusal(.notAllowed).message
      for (arguments, methods) in methodsByArguments {
        for method in methods.split(separator: " ") {
          let output = try await callAsBob(desk, "\(service) \(method) \(arguments) 1 user s alice")
          #expect(output.contains(notAllowed), "\(method)")
        }
      }

      #expect(try await callAsBob(desk, "\(service) Revoke sa{sv} alice 0").contains(notAllowed))
      #expect(try await callAsBob(desk, "\(service) Revoke sa{sv} bob 0").contains("Only root"))
      let noToken = Refusal(.notEnabled, of: .token).message
      #expect(try await callAsBob(desk, "\(service) GetToken sa{sv} \(notes) 0").contains(noToken))
      #expect(await desk.reasons() == [nil, nil])
    }
  }

  @Test func onlyRootMayTakeTheServicesName() async throws {
    try await Desk.run(readers: nil) { desk throws in
      await desk.stop()
      let request = "org.freedesktop.DBus /org/freedesktop/DBus org.freedesktop.DBus RequestName su"
      let allowedName = try await callAsBob(desk, "\(request) \(StandIn.name) 4")
      #expect(allowedName == "u 1\n")
      let servicesName = try await callAsBob(desk, "\(request) \(ServiceLocations.bus) 4")
      #expect(servicesName.contains("Access denied"))
    }
  }

  @Test func aSandboxedAppCanUseOnlyItsOwnID() async throws {
    try await Desk.ready { desk in
      let alice = desk.alice
      let ownID: AppID = "org.example.Boxed"
      desk.platform.sandbox = ownID
      try await desk.touch(.store("own", for: ownID))
      #expect(try await desk.touch(.token(for: ownID)).secret == Secret("own"))
      #expect(try await alice.credentials().map(\.app) == [ownID])

      #expect(await desk.reasons() == [.notAllowed, .notAllowed])
      #expect(await desk.reason(.store("new")) == .notAllowed)
      #expect(await desk.reason(.enable) == .notAllowed)
      let forbiddenCalls: [@EventLoop () async throws -> Void] = [
        { try await alice.deleteToken(for: notes) },
        { try await alice.lock() },
        { _ = try await alice.log() },
        { try await alice.unlock(password: password) },
        { try await alice.disable(password: password) },
        { try await alice.revoke(user: "alice") },
        { try await desk.call("NotePasswordChange") },
        { try await alice.deleteKey(for: notes) },
        { _ = try await alice.state(of: notes) },
        { try await alice.update(notes, isDeclined: true) },
        { try await alice.createKey(for: notes, prompt: .plain) },
        { _ = try await alice.sign("nonce", for: notes, prompt: .plain) },
      ]
      for call in forbiddenCalls {
        #expect(await refusalReason(of: call) == .notAllowed)
      }

      desk.platform.sandbox = nil
      #expect(try await desk.token() == "old")
    }
  }
}
