import Testing

@testable import FingerKeyPAMConfiguration

struct ParsingTests {
  @Test func aRuleMayHaveCommentsContinuationsAndBrackets() throws {
    let source = file(
      "# auth required pam_gone.so",
      "-AUTH [success=1 \\",
      "  default=ignore] /lib/security/pam_x.so a [b c] # d\r")
    let rules = PAMRule.all(in: source.content, path: "f")
    #expect(rules.map(\.module) == ["pam_x.so"])

    let rule = try #require(rules.first)
    #expect(rule.arguments == ["a", "[b c]"])
    #expect(rule.lines == 1...2)
    #expect(rule.control.action(on: .success) == .jump(1))
    #expect(rule.applies(to: "auth"))
  }

  @Test func aLocalFileHidesTheVendorFile() {
    let vendorPath = "/usr/lib/pam.d/polkit-1"
    var files = machine([vendorPath: file("auth sufficient pam_fprintd.so")])
    #expect(fprintdRules(in: files).map(\.path) == [vendorPath])

    files["/etc/pam.d/polkit-1"] = file("@include common-auth")
    #expect(fprintdRules(in: files).isEmpty)
  }

  @Test(arguments: ["sudo.dpkg-old", "common-auth.pam-old", "sudo~", "sudo.2024-05-01", "sudo-backup"])
  func leftoverCopiesAreNotServices(name: String) {
    let files = machine(["/etc/pam.d/\(name)": gdmFingerprintFile])
    #expect(fprintdRules(in: files).isEmpty)
  }

  @Test func filesThatIncludeEachOtherDoNotLoop() {
    let files = [
      "/etc/pam.d/a": file("@include b", "@include b"),
      "/etc/pam.d/b": file("@include a"),
    ]
    let stack = configuration(files).stack(of: "a")
    #expect(stack.rules.map(\.target) == ["a", "a"])
  }

  /// The module `yes` succeeds, and every other module fails.
  @Test(arguments: [
    (["auth required yes", "auth optional no"], true),
    (["auth required no", "auth sufficient yes"], false),
    (["auth sufficient yes", "auth required no"], true),
    (["auth optional no"], false),
    (["auth [success=1] yes", "auth required no"], false),
    (["auth [success=1] yes", "auth required no", "auth required yes"], true),
    (["auth required yes", "auth [success=1] yes"], false),
    (["auth required no", "auth [default=reset] no", "auth required yes"], true),
    (["auth include inner", "auth required no"], true),
    (["auth substack inner", "auth required no"], false),
    (["auth [success=1] yes", "auth substack inner", "auth required yes"], true),
  ])
  func stacksDecideAsLibpamDoes(lines: [String], expected: Bool) throws {
    let files = [
      "/etc/pam.d/s": file(lines),
      "/etc/pam.d/inner": file("auth sufficient yes", "auth required no"),
    ]
    let stack = configuration(files).stack(of: "s")
    let circumstances = Circumstances().with(.success, for: "yes").with(.failure, for: "no")
    #expect(try StackRun(stack, .withoutFinger, in: circumstances).passes == expected)
  }
}
