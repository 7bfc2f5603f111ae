import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeyWording
import Testing

@testable import FingerKey

struct PasskeyWordingTests {
  // MARK: The prompt

  @Test func eachOperationHasItsOwnHeading() {
    let headings = PasskeyOperation.allCases.map { request($0).heading.text }
    #expect(Set(headings).count == headings.count)
    #expect(headings.allSatisfy { $0.contains("Passkey") })
  }

  @Test func theSiteIsNotShownAsAClaimOfTheCaller() {
    #expect(request(.signIn).site == "example.org")
    #expect(request(.signIn).subject == nil)
    #expect(TouchRequest(["kind": .string("token"), "app": .string("example.org")]).site == nil)
  }

  @Test func aRefusedTouchLeadsToTheServicesQuestionAndNeverToUnlocking() {
    let lockedOut = Refusal(.lockedOut)
    #expect(!request(.signIn).offersPassword(after: lockedOut))
    #expect(request(.signIn).goesOnWithPassword(after: lockedOut))
    #expect(!request(.signIn).goesOnWithPassword(after: Refusal(.cancelled)))
    #expect(!request(.delete).goesOnWithPassword(after: lockedOut))
    #expect(request(.delete).goesOnWithPassword(after: Refusal(.passwordChosen)))
    #expect(!TouchRequest(["kind": .string("token")]).goesOnWithPassword(after: lockedOut))
  }

  @Test func theQuestionSaysWhyTheFingerCannotBeUsed() {
    #expect(passkeyPasswordInstruction(after: nil) == PasskeyWindowMessage.enterPassword.text)
    #expect(passkeyPasswordInstruction(after: Refusal(.tooManyAttempts)).contains("too many misses"))
    #expect(passkeyPasswordInstruction(after: Refusal(.enrollmentChanged, for: .passkeys)).contains("fingerkey trust"))
  }

  // MARK: The settings window

  @Test func aLongListShowsTheLatestAndASearchFindsTheRest() {
    let passkeys = (0..<Limits.passkeysPerUser).map { passkey("site\($0).example", "user\($0)", lastUsed: $0) }
    let rows = PasskeyRow.rows(for: passkeys, matching: "")
    #expect(rows.count == PasskeyRow.mostPasskeys + 1)
    #expect(rows.first == passkeys.last.map(PasskeyRow.passkey))
    #expect(rows.last == .note(PasskeyWindowMessage.moreMatches(count: 1990)))
    #expect(PasskeyRow.rows(for: Array(passkeys.prefix(10)), matching: "").last == .passkey(passkeys[0]))
    #expect(PasskeyRow.rows(for: passkeys, matching: "SITE7.") == [.passkey(passkeys[7])])
    #expect(PasskeyRow.rows(for: passkeys, matching: "user1234") == [.passkey(passkeys[1234])])
    #expect(PasskeyRow.rows(for: passkeys, matching: "bank") == [.note(PasskeyWindowMessage.noMatch)])
  }

  @Test func noPasskeyEventIsCalledOneOfSignIn() {
    #expect(title(of: .enabled, site: "example.org") == "Passkey created for example.org")
    #expect(title(of: .disabled, site: "example.org") == "Passkey removed for example.org")
    #expect(title(of: .disabled, site: nil) == "Passkeys removed")
    #expect(title(of: .invalidated, site: nil) == "Passkeys revoked")
    #expect(title(of: .match, site: "example.org").hasSuffix(" example.org"))
  }

  // MARK: A suspension

  @Test func allPasskeysAreOneLastingCredentialWithTheirCount() {
    var status = PasskeyStatus()
    #expect(LastingCredential.all(among: [], and: [], passkeys: status).isEmpty)
    status.count = 3
    #expect(suspensionLines(for: LastingCredential.all(among: [], and: [], passkeys: status)) == ["3 passkeys"])

    status.suspension = Refusal(.enrollmentChanged, for: .passkeys)
    let suspended = LastingCredential.all(among: [], and: [], passkeys: status)
    #expect(resumptionLines(for: suspended) == ["3 passkeys"])
    #expect(RevocationNotice(revoked: [], suspended: suspended).body.contains("3 passkeys are kept"))
    let problem = Overview(Status([:]), isSetUp: true, lasting: suspended).suspension
    #expect(problem?.detail == "Only your account password opens your 3 passkeys for now.")
    #expect(problem?.remedy == .resume)
  }

  private func request(_ operation: PasskeyOperation) -> TouchRequest {
    var payload = OpenedPayload()
    payload.kind = .passkeys
    payload.passkeyOperation = operation
    payload.app = "example.org"
    return TouchRequest(payload.fields)
  }

  private func title(of event: AuditEventName, site: String?) -> String {
    var fields: BusDictionary = ["event": .string(event.rawValue), "kind": .string(StoredKind.passkeys.rawValue)]
    fields["app"] = site.map(BusValue.string)
    return AuditEvent(fields).title
  }

  private func passkey(_ site: String, _ account: String, lastUsed: Int = 0) -> Passkey {
    var payload = PasskeyPayload(id: Array((site + account).utf8), site: site)
    payload.account = account
    payload.lastUsed = lastUsed
    return Passkey(payload: payload)
  }
}
