@testable import FingerKeyPAMConfiguration

/// A PAM file that does not name pam_fprintd is not changed by our edits.
/// The record of a set-up keeps every byte of the files in it.
enum FuzzedPAMFiles: FuzzedParser {
  static var seeds: [String] {
    [
      "#%PAM\n@include common-auth\n-auth [success=2 default=ignore] \\\n pam_unix.so [a b] nullok # c\n",
      "auth [success=1] a\nauth required pam_fprintd.so\n",
      "fingerkey setup record 1\n2\n/a0\n0\n0\n3\n4201\nb1\nc",
    ]
  }

  static func invariantHolds(for input: [UInt8]) -> Bool {
    guard editsChangeOnlyFilesWithFprintd(input) else { return false }
    return recordSurvivesRoundTrip(input)
  }

  private static func editsChangeOnlyFilesWithFprintd(_ input: [UInt8]) -> Bool {
    let file = FileImage(content: input)
    // The edits run on every input, because they must never trap.
    let path = PAMConfiguration.localPath(of: "sudo")
    var stacks = PAMConfiguration(files: [path: file], settings: [])
    stacks.removeRules(at: path) { $0.module == PAMRule.fprintd }
    let afterRemoving = stacks.files[path]
    let afterReplacing = file.naming(PAMRule.fingerkey, for: PAMRule.fprintd)

    let rules = PAMRule.all(in: input, path: "")
    let namesFprintd = rules.contains { $0.module == PAMRule.fprintd }
    if namesFprintd { return true }
    guard afterRemoving == file else { return false }
    return afterReplacing == file
  }

  /// Input that is not a record becomes the content of a file in a record.
  private static func recordSurvivesRoundTrip(_ input: [UInt8]) -> Bool {
    let file = FileImage(content: input)
    let deletion = FileChange(path: "/a", before: file, after: nil)
    let changes = SetupRecord.changes(in: file) ?? [deletion]
    let record = SetupRecord.file(for: changes)
    return SetupRecord.changes(in: record) == changes
  }
}
