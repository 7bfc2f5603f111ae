import FingerKey
import FingerKeyProtocol
import Testing

@testable import FingerKeyCLI

struct PasskeyCommandTests {
  private let passkeys: [Passkey] = [("example.org", "ann"), ("example.org", "anne"), ("sub.example.org", "ann")]
    .map { site, account in
      var payload = PasskeyPayload(id: [], site: site)
      payload.account = account
      return Passkey(payload: payload)
    }

  @Test func onlyExactNamesSelectPasskeys() throws {
    #expect(try PasskeySelection(site: "example.org", account: nil).pick(from: passkeys) == Array(passkeys[0...1]))
    #expect(try PasskeySelection(site: "example.org", account: "ann").pick(from: passkeys) == [passkeys[0]])
  }

  @Test(arguments: [
    ("https://example.org/", nil, "example.org?"),
    ("sub", nil, "sub.example.org?"),
    ("example.org", "Annne", "\"anne\"?"),
    ("example.org", "", "\"ann\"?"),
  ])
  func anUnknownNameGetsTheNearest(site: String, account: String?, suggestion: String) throws {
    let refusal = try #require(throws: Refusal.self) {
      try PasskeySelection(site: site, account: account).pick(from: passkeys)
    }
    #expect(refusal.message.hasSuffix("did you mean " + suggestion))
  }

  @Test func theDoctorNamesTheFirstThingThatPasskeysLack() {
    var setup = PasskeySetup(isInstalled: false, hasUHID: false, isUnitRunning: false, isPromptRunning: false)
    var codes: [String] { setup.findings(for: "alice").map(\.code) }
    #expect(codes == ["passkeys-not-installed", "passkeys-no-prompt"])
    setup.isPromptRunning = true
    setup.isInstalled = true
    #expect(codes == ["passkeys-no-uhid"])
    setup.hasUHID = true
    #expect(codes == ["passkeys-down"])
    setup.isUnitRunning = true
    #expect(codes == ["passkeys"])
  }
}
