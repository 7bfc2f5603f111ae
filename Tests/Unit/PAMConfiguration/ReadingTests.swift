import Testing

@testable import FingerKeyPAMConfiguration

struct ReadingTests {
  @Test func rulesSurviveCommentsContinuationsAndBrackets() {
    let source = file(
      "# auth required pam_gone.so", "-AUTH [success=1 \\", "  default=ignore] /lib/security/pam_x.so a [b c] # d\r",
      "auth")
    let rules = PAMRule.all(in: source.content, path: "f")
    #expect(rules.map(\.module) == ["pam_x.so"])
    #expect(rules.first?.arguments == ["a", "[b c]"])
    #expect(rules.first?.lines == 1...2)
    #expect(rules.first?.control.action(on: .success) == .jump(1))
    #expect(rules.first?.applies(to: "auth") == true)
  }

  @Test func aLocalFileHidesTheVendors() {
    var files = machine(["/usr/lib/pam.d/polkit-1": file("auth sufficient pam_fprintd.so")])
    #expect(stacks(files).uses(of: PAMRule.fprintd).map(\.path) == ["/usr/lib/pam.d/polkit-1"])
    files["/etc/pam.d/polkit-1"] = file("@include common-auth")
    #expect(stacks(files).uses(of: PAMRule.fprintd).isEmpty)
  }

  @Test(arguments: ["sudo.dpkg-old", "common-auth.pam-old", "sudo~"])
  func leftoverCopiesAreNoServices(name: String) {
    #expect(stacks(machine(["/etc/pam.d/\(name)": gdmFingerprint])).uses(of: PAMRule.fprintd).isEmpty)
  }

  @Test func filesThatIncludeEachOtherEnd() {
    let files = ["/etc/pam.d/a": file("@include b", "@include b"), "/etc/pam.d/b": file("@include a")]
    #expect(stacks(files).stack(of: "a").rules.map(\.target) == ["a", "a"])
  }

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
  func stacksDecideAsLibpamDoes(lines: [String], passes: Bool) {
    let files = ["/etc/pam.d/s": file(lines), "/etc/pam.d/inner": file("auth sufficient yes", "auth required no")]
    #expect(stacks(files).stack(of: "s").passes { $0.module == "yes" ? .success : .failure } == passes)
  }

  @Test func removingARuleShortensOnlyTheJumpsOverIt() {
    let before = file(
      "auth [success=3 default=1] a x", "auth sufficient pam_fprintd.so", "session required b", "auth [success=1] c",
      "auth required d")
    let after = file(
      "auth\t[success=2 default=ignore]\ta x", "session required b", "auth [success=1] c", "auth required d")
    #expect(text(before.removing(PAMRule.fprintd)) == text(after))
  }

  @Test(arguments: ["0", "-1", "01", "+1"])
  func anOddJumpOverOtherRulesIsLeftAsItIs(jump: String) {
    let odd = file("auth [success=\(jump)] a", "auth required b")
    #expect(odd.removing(PAMRule.fprintd) == odd)
  }

  @Test func renamingAModuleChangesNoOtherByte() {
    let original = FileImage(content: gdmFingerprint.content + [UInt8(ascii: "#"), 0xFF], mode: 0o640)
    let renamed = original.naming(PAMRule.fingerkey, for: PAMRule.fprintd)
    #expect(PAMRule.all(in: renamed.content, path: "").count { $0.module == PAMRule.fingerkey } == 2)
    #expect(renamed.naming(PAMRule.fprintd, for: PAMRule.fingerkey) == original)
  }

  @Test func aPreviewCannotSteerTheTerminal() {
    let lines = Change.differingLines(from: file("a", "b", "c").content, to: file("a", "x\t\u{1B}y", "c").content)
    #expect(lines == ["- b", "+ x \u{FFFD}y"])
  }

  @Test func aRecordComesBackWholeOrNotAtAll() {
    let changes = [
      Change(path: "/a", before: nil, after: FileImage(content: [0, 10, 255], mode: 0o600)),
      Change(path: "/b", before: FileImage(content: [], link: "../c"), after: nil),
    ]
    let record = SetupRecord.file(for: changes)
    #expect(SetupRecord.changes(in: record) == changes)
    for length in 0..<record.content.count {
      let read = SetupRecord.changes(in: FileImage(content: Array(record.content[..<length])))
      #expect(read == nil || read == [] || read == [changes[0]])
    }
  }
}
