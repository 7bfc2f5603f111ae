import FingerKeyCommandSyntax
import FingerKeyCore
import Testing

private func words(_ line: String) -> [String] {
  line.split(separator: " ").map(String.init)
}

/// Parses a command line. The result is nil if it asks for help or for the version.
private func invocation(_ arguments: [String]) throws -> Invocation? {
  guard case .run(let invocation) = try Parser.parse(arguments) else { return nil }
  return invocation
}

/// Expects the command line to be refused, and returns the refusal.
private func refusal(_ arguments: [String]) throws -> Refusal {
  try #require(throws: Refusal.self) { try Parser.parse(arguments) }
}

@Test func noCommandMeansStatus() throws {
  #expect(try invocation([])?.command == .status)
  #expect(try invocation(["--json"])?.command == .status)
}

@Test(arguments: [
  "token get notes --timeout 2min -y",
  "--timeout=120 token --yes get notes",
  "-y --timeout 120s token get -- notes",
])
func optionsMayStandAnywhereInEitherSpelling(line: String) throws {
  let parsed = try #require(try invocation(words(line)))
  #expect(parsed.command == .tokenGet)
  #expect(parsed.app == "notes")
  #expect(parsed.number(.timeout) == 120)
  #expect(parsed.has(.yes))
  #expect(!parsed.has(.json))
}

@Test func whatFollowsTheDashesBelongsToTheRefreshCommand() throws {
  let line = words("token refresh notes -- curl --json --help -- x")
  #expect(try invocation(line)?.program == ["curl", "--json", "--help", "--", "x"])
  #expect(!Parser.wantsJSON(line))
  #expect(Parser.wantsJSON(words("nonsense --json")))
}

@Test(arguments: [
  ["right-index"],
  ["Right Index"],
  ["right-index-finger"],
  ["right", "index", "finger"],
])
func aFingerMayBeSpelledInSeveralWays(name: [String]) throws {
  #expect(try invocation(["enroll"] + name)?.fingers == [.rightIndex])
  let withRepetition = ["delete"] + name + ["left", "thumb"] + name
  #expect(try invocation(withRepetition)?.fingers == [.rightIndex, .leftThumb])
}

@Test(arguments: [
  ("enrol", "`enroll`"),
  ("tokens list", "`token`"),
  ("token sotre x", "`token store`"),
  ("store x", "`token store`"),
  ("help lsit", "`list`"),
  ("enroll --replcae", "is --replace"),
  ("token store x --require", "is --require-hardware"),
  ("--usr bob token list", "is --user"),
  ("hlep", "`help`"),
  ("verify -direct", "is --direct"),
  ("enroll rigth-index", "is right-index."),
  ("enroll left mid", "is left-middle."),
  ("enroll left-thum-finger", "is left-thumb."),
  ("token", "store, get, refresh"),
])
func anUnknownWordNamesTheNearest(line: String, advice: String) throws {
  let message = try refusal(words(line)).message
  #expect(message.containsIgnoringCase(advice))
}

@Test(arguments: [
  ("list", "list left-thumb"),
  ("readers --watch", "list --watch"),
  ("readers --watch", "readers --watch=no"),
  ("delete --all", "delete"),
  ("delete left-thumb", "delete left-thumb --all"),
  ("enroll left-thumb", "enroll left-thumb left-ring"),
  ("token get a", "token get"),
  ("token refresh a -- cat", "token refresh a cat"),
  ("token refresh a -- cat", "token refresh a --"),
  ("revoke --user bob", "revoke"),
  ("list --user a", "list --user a --user b"),
  ("list --user=a", "list --user="),
  ("verify --reason=--json", "verify --reason --json"),
  ("verify --attempts 1", "verify --attempts 0"),
  ("log --limit 1000", "log --limit 1001"),
  ("verify --timeout 1", "verify --timeout 0"),
  ("token store a --expires 30d", "token store a --expires 30"),
  ("token store a --expires never", "token store a --expires 0d"),
  ("token store a --expires 49710d", "token store a --expires 49711d"),
  ("token store a --context {}", "token store a --context {"),
  ("token get a", "token get a\u{1B}"),
])
func aSmallMistakeInAValidLineIsRefused(valid: String, invalid: String) throws {
  #expect(try invocation(words(valid)) != nil)
  #expect(try refusal(words(invalid)).reason == .invalid)
}

@Test(arguments: [
  ("--context", Limits.context),
  ("--account", Limits.text),
  ("--reason", Limits.text),
])
func aValueMayReachItsLimitButNotExceedIt(flag: String, limit: Int) throws {
  let line = ["token", "store", "a", flag]
  let value = String(repeating: "1", count: limit)
  #expect(try invocation(line + [value]) != nil)
  #expect(try refusal(line + [value + "1"]).reason == .tooLarge)
}

@Test(arguments: [
  "token store app hunter2",
  "unlock hunter2",
  "unlock --password=hunter2",
  "token store a --context hunter2",
])
func aSecretThatWasTypedAsAnArgumentIsNotRepeated(line: String) throws {
  let message = try refusal(words(line)).message
  #expect(!message.containsIgnoringCase("hunter2"))
}

@Test func helpIsGivenEvenIfOperandsAreMissing() throws {
  #expect(try Parser.parse(words("token store --help")) == .help(words: ["token", "store"]))
  #expect(try Parser.parse(words("delete left -h")) == .help(words: ["delete"]))
  #expect(try Parser.parse(words("help token")) == .help(words: ["token"]))
  #expect(try Parser.parse(["--version"]) == .version)
}

@Test func passkeysAreDeletedBySiteByAccountOrAll() throws {
  let ofAccount = try #require(try invocation(words("passkey delete example.org --password -- -ann")))
  #expect(ofAccount.site == "example.org")
  #expect(ofAccount.siteAccount == "-ann")
  #expect(try #require(try invocation(words("passkey delete example.org"))).siteAccount == nil)
  #expect(try #require(try invocation(words("passkey delete --all"))).site == nil)
}

@Test(arguments: ["passkey delete", "passkey delete --yes", "passkey delete --all example.org", "passkey delete a b c"])
func aDeletionOfPasskeysMustSayExactlyWhich(line: String) throws {
  #expect(try refusal(words(line)).message.contains("or else give --all"))
}
