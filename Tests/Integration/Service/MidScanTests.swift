import FingerKey
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeySystem
import FingerKeyTestSupport
import Glibc
import Testing

/// Changes that happen while the reader is armed.
@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct MidScanTests {
  @Test(arguments: [
    Reason.lockedOut, .revoked, .notEnabled, .notLocal, .readerError, .serviceUnavailable,
  ])
  func anAnnouncedChangeEndsThePromptAtOnce(expected: Reason) async throws {
    try await Desk.ready { desk in
      let call = try await desk.armed(.token())
      switch expected {
      case .lockedOut: try await desk.alice.lock()
      case .revoked: try await desk.alice.revoke(user: "alice")
      case .notEnabled: try await desk.alice.deleteToken(for: notes)
      case .readerError: desk.bench.fprintd?.kill()
      case .serviceUnavailable: try await desk.restart()
      default:
        desk.platform.origin.place = .elsewhere
        desk.platform.seatsChanged()
      }
      #expect(await call.reason == expected)
      #expect(try await desk.misses == 0)
    }
  }

  @Test(arguments: [
    Reason.passwordChanged, .enrollmentChanged, .accountLocked, .notLocal, .disabledByAdmin, .idle,
  ])
  func anUnannouncedChangeInvalidatesTheMatch(expected: Reason) async throws {
    try await Desk.ready { desk in
      let call = try await desk.armed(.signIn())
      switch expected {
      case .passwordChanged: desk.platform.setPassword("another")
      case .enrollmentChanged: try desk.swapPrintFile()
      case .accountLocked: desk.platform.accounts["alice"]?.shadow?.expiry = 1
      case .notLocal: desk.platform.origin.place = .elsewhere
      case .disabledByAdmin: desk.platform.settingsText = "enabled = no"
      default: desk.platform.pass(7 * day)
      }
      try desk.reader.touch("index")
      #expect(await call.reason == expected)
    }
  }

  @Test(arguments: [Reason.enrollmentChanged, .wrongPassword])
  func signInIsNotBoundToPrintsOrAPasswordThatCameDuringItsScan(expected: Reason) async throws {
    try await Desk.run { desk in
      let call = try await desk.armed(.enable)
      if expected == .wrongPassword {
        desk.platform.setPassword("another")
      } else {
        try desk.swapPrintFile()
      }
      try desk.reader.touch("index")
      #expect(await call.reason == expected)
      #expect(try await desk.alice.credentials() == [])
    }
  }

  @Test func aSecondPromptLearnsWhoHoldsTheReaderAndGetsNoTouch() async throws {
    try await Desk.ready { desk in
      let first = try await desk.armed(.token())
      let second = try #require(await refusal { try await desk.touch(.signIn()) })
      #expect(second.reason == .busy)
      #expect(second.message.contains("tester"))
      try desk.reader.touch("index")
      #expect(try await first.value.secret == Secret("old"))
    }
  }

  @Test(arguments: [true, false])
  func aCallerThatChoosesThePasswordOrLeavesFreesTheReader(leaves: Bool) async throws {
    try await Desk.ready { desk in
      let caller = try desk.bench.connect()
      let armed = Mailbox<Bool>()
      try caller.onProgress { event in
        if event == "waiting" { armed.post(true) }
      }
      let call = caller.start("Verify", on: serviceTarget, [forAlice], timeout: generousTimeout)
      _ = await armed.next()

      let stranger = try desk.bench.connect()
      try await stranger.call("Cancel", on: serviceTarget, [.dictionary([:])])
      #expect(await desk.reason(.signIn()) == .busy, "only the caller can cancel")

      if leaves {
        let ended = Mailbox<Bool>()
        desk.platform.onLog = { ended.post(true) }
        caller.close()
        _ = await ended.next()
      } else {
        let options: BusDictionary = ["password-chosen": .bool(true)]
        try await caller.call("Cancel", on: serviceTarget, [.dictionary(options)])
        let error = await #expect(throws: BusError.self) { try await call.reply() }
        #expect(error?.name == "org.fingerkey.Error.PasswordChosen")
      }
      #expect(try await desk.misses == 0)
      #expect(await desk.reasons() == [nil, nil])
    }
  }

  @Test func theCallerIsNotifiedAtOnceWhenTheSystemPromptExits() async throws {
    try await Desk.run { desk in
      let viewer = try await desk.subscribeAsSystemPrompt()
      let call = try await desk.armed(.verify)
      viewer.close()
      await call.next()
      #expect(call.received.map(\.isOnDesktop) == [true, false])
      call.cancel()
    }
  }

  @Test func sleepEndsTheAttemptAndTheReaderWorksAfterWaking() async throws {
    try await Desk.ready { desk in
      let prepareForSleep = try await desk.bench.logind()
      let call = try await desk.armed(.signIn())
      try prepareForSleep(true)
      #expect(await call.reason == .readerError)
      #expect(try await desk.misses == 0)
      try prepareForSleep(false)
      #expect(await desk.reasons() == [nil, nil])
    }
  }
}

extension Desk {
  /// Returns a connection that gets alice's `Prompt` signals.
  func subscribeAsSystemPrompt() async throws -> Bus {
    // A system prompt can subscribe only for its own uid, and the tests run as root.
    platform.accounts["root"] = nil
    platform.accounts["alice"] = Account(name: "alice", uid: 0, home: "/", shadow: nil)
    let viewer = try bench.connect()
    try await viewer.call("Subscribe", on: serviceTarget, [.dictionary(["prompts": .bool(true)])])
    return viewer
  }

  /// Replaces the print behind fprintd's back. fprintd has already loaded the old one, and allows no
  /// enrollment while the reader is claimed.
  fileprivate func swapPrintFile() throws {
    let name = try #require(bench.folder.names(in: "prints").first { $0.hasSuffix("/7") })
    var file = try bench.folder.read("prints/" + name)
    let oldWord = "index".utf8
    let start = try #require(file.indices.last { file[$0...].starts(with: oldWord) })
    file.replaceSubrange(start..<(start + oldWord.count), with: "other".utf8)
    // The file has to be a whole, valid print at every moment, as fprintd may still be listing it.
    try bench.folder.write(file, to: "swapped")
    try #require(rename(bench.folder["swapped"], bench.folder["prints/" + name]) == 0)
  }
}
