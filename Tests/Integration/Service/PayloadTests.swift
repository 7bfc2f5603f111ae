import FingerKey
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol
import Testing

/// Encoding and decoding, without a bus.
struct PayloadTests {
  @Test func identitiesAreKeptOnlyIfTheyGiveTheEnglishText() {
    let message = ServiceMessage.noReaderWithName(name: "one")
    let received = WireText(english: message.text, candidates: [message])
    #expect(received.refusal(.noReader).details == [message])

    let wrongCandidates: [[Message]] = [
      [],
      [ServiceMessage.noReaderWithName(name: "two")],
      [message, message],
      [RefusalMessage.screenIsLocked],
    ]
    for candidates in wrongCandidates {
      let refusal = WireText(english: message.text, candidates: candidates).refusal(.noReader)
      #expect(refusal.message == message.text)
      #expect(refusal.details == [])
    }
  }

  @Test func aTemplateWithAControlCharacterIsDropped() {
    let message = Message("example.id", "a\u{1B}b")
    #expect(WireText(english: message.text, candidates: [message]).messages == [])
  }

  @Test func aStatusFromAnOlderServiceHasOnlyItsEnglishText() {
    let status = Status(["reason": .string("a-later-reason"), "message": .string("Some text.")])
    #expect(status.obstacle == Refusal(.serviceUnavailable, "Some text."))
    #expect(status.obstacle?.details == [])
  }

  @Test func aStatusSurvivesEncoding() {
    var payload = StatusPayload()
    payload.user = "alice"
    payload.signIn = .revoked
    payload.obstacle = Refusal(.revoked)
    payload.support = .notEnrolled
    payload.readers = ["Reader"]
    payload.misses = 1
    payload.triesLeft = 2
    payload.needsPassword = true
    payload.fingers = [FingerPayload(finger: .leftThumb, enrolled: 3, change: .added)]
    payload.enrollment = "00"
    payload.protection = .tpm
    payload.listsKeys = true
    payload.settingsError = WireText(SettingsMessage.notText)
    payload.printStoreError = WireText(StateMessage.runDoctor)
    payload.frozen = WireText(ReaderMessage.fprintdFrozen)
    payload.tpmError = WireText(ServiceMessage.tpmIsRequired)
    #expect(StatusPayload(payload.fields) == payload)
    #expect(Status(payload.fields).frozen?.details == [ReaderMessage.fprintdFrozen])
  }

  @Test func aCredentialSurvivesEncoding() {
    var payload = CredentialPayload(kind: .key, app: notes)
    payload.account = "ann"
    payload.created = 1
    payload.lastUsed = 2
    payload.expires = 3
    payload.protection = .tpm
    payload.allowsPassword = true
    payload.publicKey = PublicKeyPayload(id: "id", pem: "pem", jwk: "jwk")
    payload.revocation = Refusal(.keyLost, of: .key)
    payload.context = "context"
    payload.signature = "signature"
    #expect(CredentialPayload(payload.fields) == payload)
    #expect(CredentialPayload(["kind": .string("a-later-kind")]) == nil)
  }

  @Test func thePublicNamesAreTheNamesOnTheBus() {
    for value in StatusPayload.SignInValue.allCases {
      #expect(Status(["sign-in": .name(value)]).signIn.rawValue == value.rawValue)
    }
    for value in StatusPayload.SupportValue.allCases {
      #expect(Status(["support": .name(value)]).support?.rawValue == value.rawValue)
    }
    for value in FingerPayload.ChangeValue.allCases {
      let finger = FingerPayload(finger: .leftThumb, enrolled: nil, change: value)
      let status = Status(["fingers": .dictionaries([finger.fields])])
      #expect(status.fingers.map(\.change.rawValue) == [value.rawValue])
    }
  }
}
