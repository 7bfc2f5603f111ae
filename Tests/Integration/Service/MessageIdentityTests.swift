import FingerKey
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyTestSupport
import Glibc
import Testing

/// The identities of sentences arrive beside their English text.
@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct MessageIdentityTests {
  @Test func aThrownRefusalHasEachOfItsSentences() async throws {
    try await Desk.run(readers: nil) { desk in
      try desk.bench.folder.write("not a database".utf8, to: "state/state.db")
      let refused = await refusal { try await desk.alice.status(readers: false) }
      #expect(refused?.details == [StateMessage.databaseDamaged, StateMessage.runDoctor])
    }
  }

  @Test func aControlCharacterInAnArgumentIsReplaced() async throws {
    try await Desk.run(readers: nil) { desk in
      let refused = await refusal {
        try await desk.call("Lock", options: ["a\u{1B}b": .bool(true)])
      }
      let expected = RequestMessage.misspelledOption(option: "a\u{FFFD}b", nearest: "user")
      #expect(refused?.details == [expected])
    }
  }

  @Test func eachFaultInTheStatusHasItsSentences() async throws {
    try await Desk.run { desk in
      desk.platform.settingsText = "require-tpm = yes"
      let withoutTPM = try await desk.alice.statusWithTPMCheck()
      #expect(withoutTPM.tpmFault?.details == [ServiceMessage.tpmIsRequired])

      let prints = desk.bench.folder["prints/alice"]
      chown(prints, 1000, 0)
      let unreadable = try await desk.alice.status(readers: false)
      let cause = StateMessage.printStoreNotOwnedByRoot(path: prints)
      #expect(unreadable.printStoreFault?.details == [cause, StateMessage.runDoctor])

      desk.platform.settingsText = "atempts = 1"
      let broken = try await desk.alice.status(readers: false)
      let mistake = SettingsMessage.unknownKey(line: 1, key: "atempts", nearest: "attempts")
      #expect(broken.settingsFault?.details == [mistake])
      #expect(broken.obstacle?.details == [SettingsMessage.fingerIsOff, mistake])
    }
  }

  @Test func theNoticeHasItsSentence() async throws {
    try await Desk.run { desk in
      let reply = try await desk.call(
        "NoteSignIn",
        .string("sudo"),
        options: ["can-show": .bool(true)])
      let advice = PasswordReportReply(try #require(reply.first?.dictionary))
      #expect(advice.notice?.messages == [ServiceMessage.signInOffer])
    }
  }

  @Test func theSystemPromptGetsTheSentencesOfEachEvent() async throws {
    try await Desk.run { desk in
      let viewer = try await desk.subscribeAsSystemPrompt()
      let signals = Mailbox<PromptSignal>()
      try viewer.subscribe("member='Prompt'") { message in
        if let signal = PromptSignal(message) { signals.post(signal) }
      }
      let call = try await desk.armed(.verify)
      let opened = try #require(await signals.next())
      #expect(opened.event == .opened)
      let waiting = try #require(await signals.next())
      let instruction = ProgressPayload(event: waiting.event, waiting.details).text
      #expect(instruction?.messages.count == 1)

      try desk.reader.send("RETRY 1")
      let retry = try #require(await signals.next())
      let hint = ProgressPayload(event: retry.event, retry.details).text
      #expect(hint?.messages == [ReaderMessage.swipeTooShort])

      let options: BusDictionary = ["password-chosen": .bool(true)]
      try await viewer.call("Dismiss", on: serviceTarget, [.uint64(opened.id), .dictionary(options)])
      #expect(await call.reason == .passwordChosen)
      var last = try #require(await signals.next())
      while last.event != .closed {
        last = try #require(await signals.next())
      }
      #expect(ClosedPayload(last.details).refusal?.details == [RefusalMessage.passwordChosen])
    }
  }
}
