import FingerKeyCommandSyntax
import Testing

struct CompletionRequestTests {
  @Test(
    arguments: [
      ("token get", .appsWithTokens),
      ("--json run --account ann", .appsWithTokens),
      ("key sign", .appsWithKeys),
      ("ssh delete", .sshKeys),
      ("passkey delete", .sites),
      ("passkey delete example.org --yes", .accounts(site: "example.org")),
      ("passkey delete example.org ann", nil),
      ("token get app", nil),
      ("token get --account", nil),
      ("ssh create", nil),
      ("token", nil),
    ] as [(String, StoredNames?)])
  func theWordsBeforeTheCursorChooseTheNames(line: String, expected: StoredNames?) {
    let words = line.split(separator: " ").map(String.init)
    #expect(CompletionRequest(after: words)?.names == expected)
  }

  @Test func aNameThatIsAnOptionOrSeveralLinesIsNotOffered() {
    #expect(CompletionRequest.canOffer("ann-marie"))
    for name in ["--yes", "-\u{301}y", "ann\nben", ""] {
      #expect(!CompletionRequest.canOffer(name))
    }
  }
}
