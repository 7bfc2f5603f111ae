import FingerKeyCore
import FingerKeyProtocol
import Testing

struct ReasonTableTests {
  /// Reasons that are next to each other in `Reason` and have the same properties.
  private struct ReasonGroup {
    var names: [String]
    var exitCode: Int32
    var isRevocation = false
    var isLiftedByPassword = false
  }

  private let groups: [ReasonGroup] = [
    ReasonGroup(names: ["too-large", "invalid"], exitCode: 2),
    ReasonGroup(names: ["not-allowed"], exitCode: 5),
    ReasonGroup(names: ["disabled-by-admin", "account-locked", "not-local"], exitCode: 4),
    ReasonGroup(
      names: ["enrollment-changed", "password-changed", "expired", "revoked", "key-lost"],
      exitCode: 3,
      isRevocation: true),
    ReasonGroup(names: ["not-enabled"], exitCode: 4),
    ReasonGroup(
      names: ["locked-out", "too-many-attempts", "idle"],
      exitCode: 3,
      isLiftedByPassword: true),
    ReasonGroup(names: ["first-login"], exitCode: 3),
    ReasonGroup(names: ["no-reader", "not-enrolled", "lid-closed", "busy"], exitCode: 4),
    ReasonGroup(names: ["enrollment-unknown", "key-unavailable", "reader-error"], exitCode: 4),
    ReasonGroup(names: ["timed-out", "password-chosen", "service-unavailable"], exitCode: 4),
    ReasonGroup(names: ["wrong-password", "account-mismatch"], exitCode: 5),
    ReasonGroup(names: ["cancelled"], exitCode: 130),
  ]

  @Test func reasonsAndExitCodesAreThoseOfTheManual() throws {
    #expect(Reason.allCases.map(\.rawValue) == groups.flatMap(\.names))
    for group in groups {
      for name in group.names {
        let reason = try #require(Reason(rawValue: name))
        #expect(reason.exitCode == group.exitCode, "\(name)")
        #expect(reason.isRevocation == group.isRevocation, "\(name)")
        #expect(reason.isLiftedByPassword == group.isLiftedByPassword, "\(name)")
      }
    }
  }

  @Test func aBusErrorNameIdentifiesItsReason() {
    #expect(Reason.disabledByAdmin.errorName == "org.fingerkey.Error.DisabledByAdmin")
    for reason in Reason.allCases {
      #expect(Reason(errorName: reason.errorName) == reason)
    }
    #expect(Reason(errorName: "org.example.Error.Busy") == nil)
  }

  @Test(arguments: CredentialKind.allCases)
  func everyReasonHasOneSentenceOfItsOwnWithANextStep(kind: CredentialKind) {
    let sentences = Reason.allCases.map { Refusal($0, of: kind).message }
    #expect(Set(sentences).count == sentences.count)
    for sentence in sentences {
      #expect(sentence.contains("; "))
      #expect(sentence.hasSuffix("."))
      #expect(!sentence.contains(". "))
    }
  }

  @Test func aRefusalCannotControlATerminal() {
    let refusal = Refusal(.busy, "a\u{1B}[2J\n")
    #expect(refusal.message == "a\u{FFFD}[2J\u{FFFD}")
  }
}
