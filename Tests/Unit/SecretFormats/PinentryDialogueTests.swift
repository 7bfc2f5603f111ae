import FingerKeyCore
import FingerKeySecretFormats
import Testing

struct PinentryDialogueTests {
  private static let digits: String = String(repeating: "A1", count: 20)
  private static let opening: [String] = [
    "OPTION allow-external-password-cache", "OPTION owner=42/1000 laptop", "SETKEYINFO n/\(digits)",
  ]
  private static let error: AssuanLine = AssuanLine(Secret("SETERROR Bad Passphrase"))

  private func dialogue(after commands: [String] = opening) -> PinentryDialogue {
    var dialogue = PinentryDialogue()
    for command in commands {
      _ = dialogue.receive(AssuanLine(Secret(command)))
    }
    return dialogue
  }

  @Test func theQuestionNamesTheKeyAndTheClient() throws {
    let description = "SETDESC Enter the passphrase:%0A%22Zoë%1B[2J%22%0A255-bit key"
    let question = try #require(dialogue(after: Self.opening + [description]).questionForStoredPassphrase)
    #expect(question.key.app.name == "gpg:" + Self.digits)
    #expect(question.clientPID == 42)
    #expect(question.keyName == "Zoë\u{FFFD}[2J")
    #expect(dialogue().questionForStoredPassphrase?.keyName == Self.digits)
  }

  @Test(arguments: opening)
  func nothingIsReleasedOrStoredWithout(command: String) {
    expectNoCaching(after: Self.opening.filter { $0 != command })
  }

  @Test(arguments: [
    "SETREPEAT Repeat:", "RESET", "SETKEYINFO --clear", "SETKEYINFO s/\(digits)", "SETKEYINFO u/\(digits)",
    "SETKEYINFO n/\(digits)0", "SETKEYINFO n/S\(digits.dropFirst())", "OPTION owner=0 laptop", "OPTION owner=-1",
    "OPTION owner=4294967338 laptop", "SETDESC Note: Request from a remote site.%0A%0AEnter it:%0A%22Ann%22",
  ])
  func nothingIsReleasedOrStoredAfter(command: String) {
    expectNoCaching(after: Self.opening + [command])
  }

  @Test func aReleasedPassphraseIsGivenOnceAndErasedIfItIsRejected() throws {
    var dialogue = dialogue()
    let question = try #require(dialogue.questionForStoredPassphrase)
    dialogue.recordRelease(for: question)
    #expect(dialogue.questionForStoredPassphrase == nil)
    #expect(dialogue.acceptedPassphrase == nil)
    #expect(dialogue.receive(Self.error) == question.key)
  }

  @Test func aRejectedTypedPassphraseIsNotStoredAndErasesNothing() {
    var dialogue = dialogue()
    dialogue.recordTyped(Secret("wrong"))
    #expect(dialogue.receive(Self.error) == nil)
    #expect(dialogue.acceptedPassphrase == nil)
  }

  @Test func theThirdTryIsNotStoredBecauseTheAgentNeverRejectsIt() {
    var dialogue = dialogue()
    for expected in [Secret("typed"), Secret("typed"), nil] {
      dialogue.recordTyped(Secret("typed"))
      #expect(dialogue.acceptedPassphrase?.passphrase == expected)
      _ = dialogue.receive(Self.error)
    }
  }

  private func expectNoCaching(after commands: [String]) {
    var dialogue = dialogue(after: commands)
    #expect(dialogue.questionForStoredPassphrase == nil)
    dialogue.recordTyped(Secret("typed"))
    #expect(dialogue.acceptedPassphrase == nil)
  }
}
