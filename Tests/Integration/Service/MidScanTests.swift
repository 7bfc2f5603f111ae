import FingerKey
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem
import FingerKeyTestSupport
import Glibc
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct MidScanTests {
  @Test(arguments: [Reason.lockedOut, .revoked, .notEnabled, .notLocal, .readerError, .serviceUnavailable])
  func whatTheServiceHearsOfEndsThePromptAtOnce(expected: Reason) async throws {
    try await Desk.ready { desk in
      let call = try await desk.armed(.token())
      switch expected {
      case .lockedOut: try await desk.alice.lock()
      case .revoked: try await desk.alice.revoke(user: "alice")
      case .notEnabled: try await desk.alice.deleteToken(for: notes)
      case .readerError: desk.bench.fprintd?.kill()
      case .serviceUnavailable: try await desk.restart()
      default:
        desk.host.origin.place = .elsewhere
        desk.host.seatsChanged()
      }
      #expect(await refusal { try await call.value }?.reason == expected)
      #expect(try await desk.misses == 0)
    }
  }

  @Test(arguments: [Reason.passwordChanged, .enrollmentChanged, .accountLocked, .notLocal, .disabledByAdmin, .idle])
  func whatChangesUnannouncedVoidsTheMatch(expected: Reason) async throws {
    try await Desk.ready { desk in
      let call = try await desk.armed(.signIn())
      switch expected {
      case .passwordChanged: desk.host.setPassword("another")
      case .enrollmentChanged: try desk.swapPrintFile()
      case .accountLocked: desk.host.accounts["alice"]?.shadow?.expiry = 1
      case .notLocal: desk.host.origin.place = .elsewhere
      case .disabledByAdmin: desk.host.settingsText = "enabled = no"
      default: desk.host.pass(7 * day)
      }
      try desk.reader.touch("index")
      #expect(await refusal { try await call.value }?.reason == expected)
    }
  }

  @Test(arguments: [Reason.enrollmentChanged, .wrongPassword])
  func signInIsNotBoundToPrintsOrAPasswordThatCameDuringItsScan(expected: Reason) async throws {
    try await Desk.run { desk in
      let call = try await desk.armed(.enable)
      if expected == .wrongPassword { desk.host.setPassword("another") } else { try desk.swapPrintFile() }
      try desk.reader.touch("index")
      #expect(await refusal { try await call.value }?.reason == expected)
      #expect(try await desk.alice.credentials() == [])
    }
  }

  @Test func aSecondPromptIsToldWhoHoldsTheReaderAndTakesNoTouch() async throws {
    try await Desk.ready { desk in
      let first = try await desk.armed(.token())
      let second = await refusal { try await desk.touch(.signIn()) }
      #expect(second?.reason == .busy && second?.message.contains("tester") == true)
      try desk.reader.touch("index")
      #expect(try await first.value.secret == Secret("old"))
    }
  }

  @Test(arguments: [true, false])
  func aCallerThatChoosesThePasswordOrLeavesFreesTheReader(leaves: Bool) async throws {
    try await Desk.ready { desk in
      let (caller, armed) = (try desk.bench.connect(), Mailbox<Bool>())
      let service = BusTarget.service(ServiceLocations.bus)
      try caller.subscribe("member='Progress'") { if $0[0]?.string == "waiting" { armed.post(true) } }
      let call = caller.start("Verify", on: service, [.dictionary(["user": .string("alice")])], timeout: .seconds(60))
      _ = await armed.next()
      try await desk.bench.connect().call("Cancel", on: service, [.dictionary([:])])
      #expect(await desk.reason(.signIn()) == .busy, "only the caller can cancel")
      if leaves {
        let ended = Mailbox<Bool>()
        desk.host.onLog = { ended.post(true) }
        caller.close()
        _ = await ended.next()
      } else {
        try await caller.call("Cancel", on: service, [.dictionary(["password-chosen": .bool(true)])])
        let error = await #expect(throws: BusError.self) { try await call.reply() }
        #expect(error?.name == "org.fingerkey.Error.PasswordChosen")
      }
      #expect(try await desk.misses == 0)
      #expect(await desk.reasons() == [nil, nil])
    }
  }

  @Test func theCallerIsToldAtOnceWhenTheSystemPromptGoes() async throws {
    try await Desk.run { desk in
      // A prompt program can subscribe only for itself, and this test is root.
      desk.host.accounts["root"] = nil
      desk.host.accounts["alice"] = Account(name: "alice", uid: 0, home: "/", shadow: nil)
      let viewer = try desk.bench.connect()
      try await viewer.call("Subscribe", on: .service(ServiceLocations.bus), [.dictionary(["prompts": .bool(true)])])
      let call = try await desk.armed(.verify)
      viewer.close()
      await call.next()
      #expect(call.heard.map(\.isOnDesktop) == [true, false])
      call.cancel()
    }
  }

  @Test func sleepVoidsTheAttemptAndTheReaderWorksAfterWaking() async throws {
    try await Desk.ready { desk in
      let prepareForSleep = try await desk.bench.logind()
      let call = try await desk.armed(.signIn())
      try prepareForSleep(true)
      #expect(await refusal { try await call.value }?.reason == .readerError)
      #expect(try await desk.misses == 0)
      try prepareForSleep(false)
      #expect(await desk.reasons() == [nil, nil])
    }
  }
}

extension Desk {
  /// fprintd has loaded the old print by now, and allows no enrollment while the reader is claimed.
  fileprivate func swapPrintFile() throws {
    let name = try #require(bench.folder.names(in: "prints").first { $0.hasSuffix("/7") })
    // It has to be a whole, valid print at every moment, as fprintd may still be listing the fingers.
    var file = try bench.folder.read("prints/" + name)
    let finger = try #require(file.indices.last { file[$0...].starts(with: "index".utf8) })
    file.replaceSubrange(finger..<(finger + 5), with: "other".utf8)
    try bench.folder.write(file, to: "swapped")
    try #require(rename(bench.folder["swapped"], bench.folder["prints/" + name]) == 0)
  }
}
