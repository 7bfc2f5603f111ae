import Testing

@testable import FingerKeyPAMConfiguration

struct FileEditingTests {
  private func withoutFprintd(_ original: FileImage) -> FileImage {
    var stacks = configuration([sudoPath: original, commonAuthPath: file(denyThenPermit)])
    stacks.removeRules(at: sudoPath, where: \.isOtherFingerprint)
    return stacks.files[sudoPath] ?? file()
  }

  @Test(arguments: [("include", 3, 2), ("include", 2, 2), ("substack", 2, 1)])
  func aJumpCountsEachRuleOfAnIncludedFile(inclusion: String, jump: Int, expected: Int) {
    let original = file("auth [success=\(jump)] a", "auth \(inclusion) common-auth", "auth optional pam_fprintd.so")
    #expect(withoutFprintd(original) == file("auth [success=\(expected)] a", "auth \(inclusion) common-auth"))
  }

  @Test func removingARuleShortensOnlyTheJumpsOverIt() {
    let original = file(
      "auth [success=3 default=1] a x",
      "auth sufficient pam_fprintd.so",
      "session required b",
      "auth [success=1] c",
      "auth required d")
    let expected = file(
      "auth [success=2 default=ignore] a x",
      "session required b",
      "auth [success=1] c",
      "auth required d")
    let edited = withoutFprintd(original)
    #expect(text(edited) == text(expected))
  }

  @Test(arguments: ["0", "-1", "01", "+1"])
  func anUnusualJumpOverOtherRulesIsNotChanged(jump: String) {
    let original = file("auth [success=\(jump)] a", "auth required b")
    #expect(withoutFprintd(original) == original)
  }

  @Test func renamingAModuleChangesNoOtherByte() {
    let commentWithInvalidUTF8: [UInt8] = [UInt8(ascii: "#"), 0xFF]
    let original = FileImage(
      content: gdmFingerprintFile.content + commentWithInvalidUTF8,
      mode: 0o640)

    let renamed = original.naming(PAMRule.fingerkey, for: PAMRule.fprintd)
    let rules = PAMRule.all(in: renamed.content, path: "")
    #expect(rules.count { $0.module == PAMRule.fingerkey } == 2)
    #expect(renamed.naming(PAMRule.fprintd, for: PAMRule.fingerkey) == original)
  }

  @Test func aPreviewCannotControlTheTerminal() {
    let old = file("a", "b", "c")
    let new = file("a", "x\t\u{1B}y", "c")
    let lines = FilePreview.differingLines(from: old.content, to: new.content)
    #expect(lines == ["- b", "+ x \u{FFFD}y"])
  }
}
