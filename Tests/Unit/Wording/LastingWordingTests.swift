import FingerKey
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyTestSupport
import FingerKeyWording
import Testing

struct LastingWordingTests {
  private static let day: Int = 24 * 60 * 60

  // MARK: The lists

  @Test(arguments: ["enrollment-changed", "password-changed", "idle"])
  func aSuspendedTokenIsNeverSaidToEndOrToBeErased(reason: String) throws {
    let subtitle = try token("a", suspended: reason).subtitle
    #expect(subtitle.contains("\nLasting: it stays until you remove it\nSuspended. "))
    #expect(subtitle.contains("password"))
    for word in ["Ends", "expire", "erased", "Revoked", "`"] {
      #expect(!subtitle.contains(word))
    }
  }

  @Test func anOrdinaryTokenSaysWhenItReallyEnds() throws {
    let week = 7 * Self.day
    let month = 30 * Self.day
    let both = try lastLine(expires: month, expiresUnused: week)
    #expect(both.hasPrefix("Ends \(dateText(week)), "))
    #expect(both.hasSuffix(" if it is not used, and \(dateText(month)) at the latest"))
    #expect(try lastLine(expires: nil, expiresUnused: week).hasSuffix(" if it is not used"))

    let same = try lastLine(expires: week, expiresUnused: week)
    #expect(same.hasPrefix("Ends \(dateText(week)), "))
    #expect(!same.contains("used"))
    #expect(try lastLine(expires: nil, expiresUnused: nil).hasPrefix("Last used"))
  }

  @Test func eachListHasOnlyTheCredentialsThatItsStepAffects() throws {
    let tokens = [
      try token("ready"),
      try token("idle", suspended: "idle"),
      try token("changed", suspended: "enrollment-changed"),
      try token("lost", suspended: "key-lost"),
    ]
    let lasting = LastingCredential.all(among: tokens, and: [], passkeys: nil)
    #expect(revocationLines(for: tokens) == [])
    #expect(suspensionLines(for: lasting) == ["The lasting token of ready", "The lasting token of idle"])
    #expect(resumptionLines(for: lasting) == ["The lasting token of idle", "The lasting token of changed"])
  }

  @Test func resumingIsOfferedOnlyWhileItCanHelp() throws {
    let waiting = try lasting("a", suspended: "enrollment-changed")
    #expect(suspension(of: waiting, status: [:])?.remedy == .resume)
    #expect(suspension(of: waiting, status: ["reason": .string("not-allowed")])?.remedy == .resume)
    #expect(try #require(suspension(of: waiting, status: ["reason": .string("disabled-by-admin")])).remedy == nil)
    #expect(try #require(suspension(of: waiting, status: ["support": .string("no-reader")])).remedy == nil)
    #expect(suspension(of: try lasting("a", suspended: "idle"), status: [:]) == nil)
    #expect(suspension(of: try lasting("a", suspended: "key-lost"), status: [:]) == nil)
  }

  // MARK: The prompt

  @Test func thePromptOfTrustSaysWhatItResumesAndAsksForNoPassword() {
    let verifying = TouchRequest(["kind": .string("sign-in")])
    #expect(verifying.effect == nil)
    #expect(verifying.offersPassword(after: Refusal(.tooManyAttempts)))

    let trusting = TouchRequest(["kind": .string("sign-in"), "resumes": .bool(true)])
    #expect(trusting.heading.text == "Resume Fingerprint")
    #expect(trusting.effect == LastingWindowMessage.touchResumes.text)
    #expect(!trusting.offersPassword(after: Refusal(.tooManyAttempts)))
    #expect(!trusting.canUsePasswordInstead)
  }

  @Test func aNameInARequestCannotMakeItCountAsForwarded() {
    let login = SSHKeyMessage.signForGit(program: SSHKeyMessage.isForwarded.text, key: "work")
    #expect(sshRequest([SSHKeyMessage.isForwarded, login]).heading.text == "Forwarded SSH Request")
    #expect(sshRequest([login]).heading.text == "Use an SSH Key")
  }

  @Test func aStarterIsNamedWithItsOriginUnlessItIsTheProgramItself() {
    let request = TouchRequest(["program": .string("/usr/bin/ssh"), "started-by": .string("/tmp/git")])
    #expect(request.programName == "ssh, run by git")
    #expect(request.starterOrigin == "/tmp/git")

    let proxyJump = TouchRequest(["program": .string("/usr/bin/ssh"), "started-by": .string("/usr/bin/ssh")])
    #expect(proxyJump.programName == "ssh")
    #expect(proxyJump.starterOrigin == "")
  }

  // MARK: The notification

  @Test func aNoticeSaysApartWhatWasRevokedAndWhatIsKept() throws {
    let signIn = try #require(Credential(["kind": .string("sign-in"), "revoked": .string("enrollment-changed")]))
    let suspended = try ["a", "b", "c"].flatMap { try lasting($0, suspended: "enrollment-changed") }
    let notice = RevocationNotice(revoked: [signIn], suspended: suspended)
    #expect(notice.summary == "Fingerprint sign-in was turned off")
    #expect(notice.body.contains("3 lasting tokens are kept"))
    #expect(notice.body.hasSuffix(RevocationNoticeMessage.turningOnResumes.text))
  }

  @Test func aNoticeOfSuspensionsIsSettledOnceNothingWaits() throws {
    let suspended = try lasting("a", suspended: "enrollment-changed")
    let notice = RevocationNotice(revoked: [], suspended: suspended)
    #expect(!notice.isSettled(credentials: [], lasting: suspended))
    #expect(notice.isSettled(credentials: [], lasting: try lasting("a")))
  }

  @Test func aSuspensionIsAnnouncedOnceAndAgainAfterItHasEnded() async throws {
    let folder = try Folder()
    let known = KnownRevocations(in: StateFolder(path: folder["state/fingerkey"]))
    let suspended = try lasting("a", suspended: "enrollment-changed")
    let idle = try lasting("b", suspended: "idle")
    #expect(await known.unknownSuspensions(among: suspended + idle) == suspended)

    known.addSuspensions(suspended)
    known.forgetEndedSuspensions(among: suspended)
    #expect(await known.unknownSuspensions(among: suspended) == [])

    known.forgetEndedSuspensions(among: try lasting("a"))
    #expect(await known.unknownSuspensions(among: suspended) == suspended)
  }

  private func token(_ app: String, suspended reason: String? = nil) throws -> Credential {
    var fields: BusDictionary = ["kind": .string("token"), "app": .string(app), "lasting": .bool(true)]
    fields["suspended"] = reason.map(BusValue.string)
    return try #require(Credential(fields))
  }

  private func lasting(_ app: String, suspended reason: String? = nil) throws -> [LastingCredential] {
    LastingCredential.all(among: [try token(app, suspended: reason)], and: [], passkeys: nil)
  }

  private func lastLine(expires: Int?, expiresUnused: Int?) throws -> Substring {
    var payload = CredentialPayload(kind: .token, app: nil)
    payload.expires = expires
    payload.expiresUnused = expiresUnused
    let credential = try #require(Credential(payload.fields))
    return try #require(credential.subtitle.split(separator: "\n").last)
  }

  private func suspension(of lasting: [LastingCredential], status: BusDictionary) -> SettingsProblem? {
    Overview(Status(status), isSetUp: true, lasting: lasting).suspension
  }

  private func sshRequest(_ sentences: [Message]) -> TouchRequest {
    var payload = OpenedPayload()
    payload.kind = .sshKey
    payload.request = WireText(sentences)
    return TouchRequest(payload.fields)
  }
}
