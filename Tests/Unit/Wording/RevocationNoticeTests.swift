import FingerKey
import FingerKeyDBus
import FingerKeySystem
import FingerKeyTestSupport
import FingerKeyWording
import Testing

struct RevocationNoticeTests {
  private static let cause: String = "A finger was added, replaced or removed."

  // MARK: The text

  @Test func theSummarySaysWhetherSignInWasTurnedOff() throws {
    let withSignIn = RevocationNotice(revoked: [try revoked("sign-in")])
    #expect(withSignIn.includesSignIn)
    #expect(withSignIn.summary == "Fingerprint sign-in was turned off")
    #expect(withSignIn.body == Self.cause)

    let withoutSignIn = RevocationNotice(revoked: [try revoked("key", app: "a")])
    #expect(!withoutSignIn.includesSignIn)
    #expect(withoutSignIn.summary == "Fingerprint was turned off for your apps")
    #expect(withoutSignIn.body == Self.cause + " The key of a was revoked.")
  }

  @Test(arguments: [
    (2, "The token of 1 was revoked. The token of 2 was revoked."),
    (3, "The tokens of 3 apps were revoked."),
    (256, "The tokens of 256 apps were revoked."),
  ])
  func aFewAppsAreNamedAndMoreAreCounted(count: Int, sentences: String) throws {
    let tokens = try (1...count).map { try revoked("token", app: String($0)) }
    #expect(RevocationNotice(revoked: tokens).body == "\(Self.cause) \(sentences)")
  }

  @Test func anAppsNameStaysTextInMarkup() throws {
    let notice = RevocationNotice(revoked: [try revoked("token", app: "<\u{301}b>&amp;")])
    #expect(notice.bodyAsMarkup == Self.cause + " The token of &lt;\u{301}b&gt;&amp;amp; was revoked.")
  }

  // MARK: What is announced

  @Test func onlyARevocationByAChangeToTheFingersIsAnnounced() async throws {
    let folder = try Folder()
    let changed = try revoked("token", app: "a")
    let expired = try revoked("token", app: "b", reason: "expired")
    let valid = try #require(Credential(["kind": .string("sign-in")]))
    #expect(await known(in: folder).unknown(among: [changed, expired, valid]) == [changed])
  }

  @Test func aRevocationIsAnnouncedOnceButThatOfItsSuccessorIsAnnouncedToo() async throws {
    let folder = try Folder()
    let first = try revoked("sign-in", created: 1)
    let successor = try revoked("sign-in", created: 2)
    known(in: folder).add([first])
    known(in: folder).add([try revoked("key", app: "a")])
    #expect(await known(in: folder).unknown(among: [first, successor]) == [successor])
  }

  @Test func aCredentialThatSurvivedOurOwnChangeIsAnnouncedLater() async throws {
    let folder = try Folder()
    let survivor = try #require(Credential(["kind": .string("sign-in"), "created": .time(1)]))
    known(in: folder).add([survivor])
    let later = try revoked("sign-in", created: 1)
    #expect(await known(in: folder).unknown(among: [later]) == [later])
  }

  private func known(in folder: Folder) -> KnownRevocations {
    KnownRevocations(in: StateFolder(path: folder["state/fingerkey"]))
  }

  private func revoked(
    _ kind: String,
    app: String? = nil,
    created: Int = 0,
    reason: String = "enrollment-changed"
  ) throws -> Credential {
    var fields: BusDictionary = ["kind": .string(kind), "created": .time(created), "revoked": .string(reason)]
    fields["app"] = app.map(BusValue.string)
    return try #require(Credential(fields))
  }
}
