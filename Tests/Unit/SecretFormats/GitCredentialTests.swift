import FingerKeyCore
import FingerKeySecretFormats
import Testing

struct GitCredentialTests {
  private func parse(_ text: String) -> GitCredential? {
    GitCredential(parsing: Secret(text))
  }

  /// `lines` come after a protocol and a host, and so can replace them.
  private func name(_ lines: String...) throws -> GitTokenName {
    let request = try #require(parse((["protocol=https", "host=example.org"] + lines).joined(separator: "\n")))
    let name = GitTokenName(request) { text in
      String(String(repeating: "\(text.unprotectedBytes.hashValue.magnitude)", count: 64).prefix(64))
    }
    return try #require(name)
  }

  @Test func onlyKnownAttributesBeforeTheEmptyLineAreKept() {
    let request = parse("wwwauth[]=Basic\r\nusername=bo\nusername=ann\npassword= a=b \n\noauth_refresh_token=r\n")
    #expect(request?.text(of: GitCredential.Attribute.allCases) == Secret("username=ann\npassword= a=b \n"))
  }

  @Test(arguments: ["host", "host=a\rb", "host=a\r\n", "password=a\0b"])
  func aMalformedRequestIsRefused(text: String) {
    #expect(parse(text) == nil)
  }

  @Test func aRequestMayFillTheLimitAndNoMore() {
    let longest = "a=" + String(repeating: "b", count: GitCredential.sizeLimit - 2)
    #expect(parse(longest) != nil)
    #expect(parse(longest + "b") == nil)
  }

  @Test func aNameReadsAsAURL() throws {
    let app = try name("host=example.org:8443", "path=a b/c.git", "username=ann@example.org").app
    #expect(app == "git:https://ann%40example.org@example.org:8443/a%20b/c.git")
  }

  @Test func differentLoginsHaveDifferentNames() throws {
    let long = String(repeating: "a", count: 300)
    let names = try [
      name("username=ann"),
      name("username="),
      name("username=ann", "protocol=http"),
      name("username=ann", "path="),
      name("username=ann", "path=a"),
      name("username=ann", "host=example.org/a"),
      name("username=ann", "host=example.org%2Fa"),
      name("username=ann", "path=\(long)1"),
      name("username=ann", "path=\(long)2"),
      name("username=\(long)1", "host=\(long)", "protocol=\(long.prefix(32))"),
      name("username=\(long)2", "host=\(long)", "protocol=\(long.prefix(32))"),
    ]
    #expect(Set(names.compactMap(\.app)).count == names.count)
  }

  @Test func aUserNameAsLongAsAnAccessTokenDoesNotShow() throws {
    let longestShown = String(repeating: "u", count: 20)
    #expect(try #require(name("username=\(longestShown)").app).name.contains(longestShown))
    #expect(try !#require(name("username=\(longestShown)u").app).name.contains("uu"))
  }

  @Test func aRequestWithoutAUserMatchesEveryUserOfItsPlaceOnly() throws {
    let anyUser = try name()
    #expect(anyUser.matches(try #require(name("username=ann").app)))
    for other in ["protocol=http", "path=a", "host=www.example.org", "host=a@example.org", "host=example.org:1"] {
      #expect(!anyUser.matches(try #require(name("username=ann", other).app)), "\(other)")
    }
    #expect(!anyUser.matches(try #require(name("username=ann", "host=other.example", "path=@example.org").app)))
  }
}
