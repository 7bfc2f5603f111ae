import FingerKey
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeyWording
import Testing

struct ListWordingTests {
  @Test func aRevokedCredentialIsNotListedAsAboutToBeRevoked() {
    let entries: [BusDictionary] = [
      ["kind": .string("sign-in")],
      ["kind": .string("key"), "app": .string("a")],
      ["kind": .string("token"), "app": .string("b"), "revoked": .string("expired")],
    ]
    let credentials = entries.compactMap(Credential.init)
    let expected = ["Fingerprint sign-in, until you turn it on again", "The key of a"]
    #expect(revocationLines(for: credentials) == expected)
  }

  @Test(arguments: [(6, "The key of 6"), (7, "and 2 more"), (256, "and 251 more")])
  func aLongListOfRevocationsEndsInACount(count: Int, lastLine: String) {
    let keys = (1...count).compactMap { number in
      Credential(["kind": .string("key"), "app": .string(String(number))])
    }
    #expect(revocationLines(for: keys).dropFirst(5) == [lastLine])
  }

  @Test(arguments: ["token", "key"])
  func removingACredentialNamesItsKindAndItsApp(kind: String) throws {
    let fields: BusDictionary = ["kind": .string(kind), "app": .string("<a>")]
    let credential = try #require(Credential(fields))
    #expect(credential.removeButtonName.text == "Remove the \(kind) of <a>")
    #expect(credential.removalWarning.text == "The \(kind) of <a> will be erased.")
  }

  @Test(arguments: [
    (AuditEventName.enabled, "Sign-in turned on", "Key set up for a"),
    (.disabled, "Sign-in turned off", "Key removed for a"),
    (.invalidated, "Sign-in revoked", "Key revoked for a"),
    (.match, "Finger matched", "Finger matched for a"),
    (.refreshed, "Token refreshed", "Token refreshed for a"),
  ])
  func anAuditTitleNamesTheKindAndTheApp(event: AuditEventName, ofSignIn: String, ofKey: String) {
    let signIn = AuditTitle(kind: .signIn, app: nil, service: nil)
    let key = AuditTitle(kind: .key, app: "a", service: nil)
    #expect(signIn.message(forEventNamed: event.rawValue).text == ofSignIn)
    #expect(key.message(forEventNamed: event.rawValue).text == ofKey)
  }

  @Test(arguments: AuditEventName.allCases)
  func everyAuditTitleNamesThePAMService(event: AuditEventName) {
    let plain = AuditTitle(kind: .signIn, app: nil, service: nil)
    let sudo = AuditTitle(kind: .signIn, app: nil, service: "sudo")
    let expected = plain.message(forEventNamed: event.rawValue).text + " for sudo"
    #expect(sudo.message(forEventNamed: event.rawValue).text == expected)
  }

  @Test func anUnknownAuditEventIsShownByItsName() {
    let title = AuditTitle(kind: nil, app: "a", service: nil)
    #expect(title.message(forEventNamed: "some_new_event").text == "Some new event for a")
  }

  @Test func changedFingersAreMarkedAndRemovedOnesAreLeftOut() {
    let lines = trustedFingerLines(changes: ["same", "added", "replaced", "removed"])
    let date = dateText(0)
    let expectedTexts = [
      "Left thumb, added \(date)",
      "Left index finger, added \(date) (new)",
      "Left middle finger, added \(date) (replaced)",
    ]
    #expect(lines.map(\.text) == expectedTexts)
    #expect(lines.map(\.isMarked) == [false, true, true])
  }

  @Test func noFingerIsMarkedBeforeSignInWasEverOn() {
    let lines = trustedFingerLines(changes: ["added", "added"])
    #expect(lines.map(\.isMarked) == [false, false])
  }

  private func trustedFingerLines(changes: [String]) -> [TrustedFingerLine] {
    let fingers: [BusDictionary] = zip(Finger.allCases, changes).map { finger, change in
      ["finger": .string(finger.rawValue), "change": .string(change), "enrolled": .count(0)]
    }
    return TrustedFingerLine.lines(for: Status(["fingers": .dictionaries(fingers)]))
  }
}
