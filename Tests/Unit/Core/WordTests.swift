import FingerKeyCore
import FingerKeyProtocol
import Testing

struct FingerTests {
  @Test(arguments: ["right-index", "Right Index", "right-index-finger", "RIGHT_INDEX_FINGER", " right  index "])
  func spellingsNameOneFinger(name: String) { #expect(Finger(name: name) == .rightIndex) }

  @Test(arguments: ["", "any", "finger", "index", "right", "right-indx", "right-index-toe", "7"])
  func anythingElseIsNoFinger(name: String) { #expect(Finger(name: name) == nil) }

  @Test func namesAndNumbersAreFprintds() {
    let hand = ["thumb", "index-finger", "middle-finger", "ring-finger", "little-finger"]
    #expect(Finger.allCases.map(\.rawValue) == hand.map { "left-" + $0 } + hand.map { "right-" + $0 })
    #expect(Finger.allCases.map(\.number) == Array(1...10))
  }

  @Test(arguments: Finger.allCases)
  func everyNameThatIsShownCanBeTyped(finger: Finger) {
    #expect(
      [finger.shortName, finger.spokenName, finger.rawValue].map(Finger.init(name:)) == [finger, finger, finger])
  }
}

struct ReasonTableTests {
  private let table: [(names: String, exit: Int32, lasts: String)] = [
    ("too-large invalid", 2, ""), ("not-allowed", 5, ""), ("disabled-by-admin account-locked not-local", 4, ""),
    ("enrollment-changed password-changed expired revoked key-lost", 3, "revoked"), ("not-enabled", 4, ""),
    ("locked-out too-many-attempts idle", 3, "until the password"), ("first-login", 3, ""),
    ("no-reader not-enrolled lid-closed busy enrollment-unknown key-unavailable", 4, ""),
    ("reader-error timed-out password-chosen service-unavailable", 4, ""),
    ("wrong-password account-mismatch", 5, ""), ("cancelled", 130, ""),
  ]

  @Test func reasonsAndExitCodesAreThoseOfTheManual() throws {
    #expect(Reason.allCases.map(\.rawValue).joined(separator: " ") == table.map(\.names).joined(separator: " "))
    for row in table {
      for name in row.names.split(separator: " ") {
        let reason = try #require(Reason(rawValue: String(name)))
        #expect(reason.exitCode == row.exit, "\(name)")
        #expect(reason.isRevocation == (row.lasts == "revoked"), "\(name)")
        #expect(reason.isLiftedByPassword == (row.lasts == "until the password"), "\(name)")
      }
    }
  }

  @Test func aBusErrorNameCarriesItsReason() {
    #expect(Reason.disabledByAdmin.errorName == "org.fingerkey.Error.DisabledByAdmin")
    #expect(Reason.allCases.map { Reason(errorName: $0.errorName) } == Reason.allCases)
    #expect(Reason(errorName: "org.example.Error.Busy") == nil)
  }

  @Test(arguments: CredentialKind.allCases)
  func everyReasonHasOneSentenceOfItsOwnWithANextStep(kind: CredentialKind) {
    let sentences = Reason.allCases.map { Refusal($0, of: kind).message }
    #expect(Set(sentences).count == sentences.count)
    #expect(sentences.filter { !$0.contains("; ") || !$0.hasSuffix(".") || $0.contains(". ") } == [])
  }

  @Test func aRefusalCannotSteerATerminal() {
    #expect(Refusal(.busy, "a\u{1B}[2J\n").message == "a\u{FFFD}[2J\u{FFFD}")
  }
}

struct AppIDTests {
  @Test(
    arguments: [
      ("a", nil), ("My App/ü'; --", nil), (String(repeating: "a", count: 255), nil),
      (String(repeating: "a", count: 256), .tooLarge), (String(repeating: "é", count: 128), .tooLarge),
      ("", .invalid), ("  ", .invalid), ("a\nb", .invalid), ("a\0", .invalid), ("a\u{202E}b", .invalid),
    ] as [(String, Reason?)])
  func anIDIsUpTo255BytesOfPlainText(name: String, expected: Reason?) {
    do {
      let app = try AppID(validating: name)
      #expect(app.name == name && expected == nil)
    } catch {
      #expect(error.reason == expected)
    }
  }

  @Test func idsAreEqualOnlyIfTheirBytesAre() {
    #expect(Set<AppID>(["caf\u{E9}", "cafe\u{301}", "Caf\u{E9}", "caf\u{E9}"]).count == 3)
  }
}
