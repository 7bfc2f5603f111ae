import FingerKeySettings
import Testing

@testable import FingerKeyPAMConfiguration

/// Setup on a machine where no tool owns the PAM files.
struct DirectSetupTests {
  private let sufficientUnix = ["auth sufficient pam_unix.so", "auth required pam_deny.so"]
  private let fingerLineEnding = " conv_err=die default=ignore] pam_fingerkey.so report-password"

  private func addedLines(to files: Files, at path: String = commonAuthPath) throws -> [String] {
    let preview = try #require(try directPlan(for: files).preview.first { $0.path == path })
    return preview.lines
  }

  private func notes(_ files: Files) throws -> String {
    try directPlan(for: files).setupNotes(enrolledUsers: []).map(\.text).joined(separator: "\n")
  }

  // MARK: The finger line

  @Test func aMatchLeadsWhereTheSuccessOfThePasswordLeads() throws {
    #expect(try addedLines(to: machine()) == ["+ auth [success=2" + fingerLineEnding])
    #expect(try addedLines(to: machine(auth: sufficientUnix)) == ["+ auth [success=done" + fingerLineEnding])
    #expect(
      try addedLines(to: machine(auth: ["auth required pam_unix.so"])) == [
        "+ auth [success=ok" + fingerLineEnding,
        "+ auth [success=1 default=ignore] pam_fingerkey.so if-matched",
      ])
  }

  @Test func theLineGoesAboveTheRulesThatChooseAPasswordModule() throws {
    let routing = "auth [default=1 ignore=ignore success=ok] pam_localuser.so"
    let auth = [routing, "auth sufficient pam_unix.so", "auth sufficient pam_sss.so", "auth required pam_deny.so"]
    let done = try afterDirectSetup(machine(auth: auth))
    #expect(configuration(done).stack(of: "sudo").rules.first?.offersFinger == true)
  }

  @Test func usersWhoJumpOverALockCheckGetTheFingerToo() throws {
    let auth = [
      "auth [default=2 success=ok] pam_localuser.so",
      "auth requisite pam_faillock.so preauth deny=2",
      "auth sufficient pam_unix.so",
      "auth sufficient pam_sss.so",
      "auth required pam_deny.so",
    ]
    let after = try directPlan(for: machine(auth: auth)).after
    #expect(after.stack(of: "sudo").rules.first?.offersFinger == true)
    #expect(after.servicesKeepingLockOut == [])
  }

  @Test(arguments: ["", " deny=2"])
  func aLockCheckCountsAsASuccessWithAnySettings(settings: String) throws {
    let lockCheck = "auth requisite pam_faillock.so preauth" + settings
    let files = machine(
      auth: [
        lockCheck, "auth [success=1 default=bad] pam_unix.so", "auth requisite pam_deny.so", "auth optional pam_cap.so",
      ],
      [
        gdmPasswordPath: file("@include common-auth"),
        gdmFingerprintPath: file(lockCheck, "auth required pam_fprintd.so"),
      ])
    #expect(try directPlan(for: files).after.takesFinger("gdm-fingerprint"))
  }

  @Test func aJumpThatWaivesThePasswordAlsoPassesOverTheLine() throws {
    let waiver = "auth  [success=2 default=ignore]  pam_rootok.so  # mine"
    let lines = try addedLines(to: machine(auth: [waiver, unixLine] + denyThenPermit))
    #expect(lines.contains("+ auth [success=3 default=ignore] pam_rootok.so # mine"))
  }

  @Test func aLockCheckBetweenPasswordModulesIsRepeatedAfterAMatch() throws {
    let auth = ["auth sufficient pam_krb5.so", "auth requisite pam_faillock.so preauth deny=2"] + sufficientUnix
    #expect(try addedLines(to: machine(auth: auth)).contains("+ auth requisite pam_faillock.so preauth deny=2"))
  }

  @Test(arguments: [
    ("auth requisite pam_succeed_if.so user ingroup admins", true),
    ("auth requisite pam_succeed_if.so uid >= 1000", false),
  ])
  func aRuleForDirectoryUsersIsRepeatedIfItDecidesAccess(rule: String, isRepeated: Bool) throws {
    let auth = ["auth sufficient pam_unix.so", rule, "auth sufficient pam_sss.so", "auth required pam_deny.so"]
    #expect(try addedLines(to: machine(auth: auth)).contains("+ " + rule) == isRepeated)
  }

  @Test(arguments: ["auth required pam_sss.so use_2fa", "auth required pam_krb5.so use_pkinit"])
  func aSecondFactorOfAPasswordModuleStillRunsAfterATouch(factor: String) throws {
    let done = try afterDirectSetup(machine(auth: ["auth requisite pam_unix.so", factor]))
    let stack = configuration(done).stack(of: "sudo")
    let check = try #require(stack.rules.last)
    let failing = Circumstances().with(.failure, for: check.checkName)
    #expect(stack.opensByTouch)
    #expect(try !StackRun(stack, .touch, in: failing).passes)
  }

  @Test func aServiceThatAsksForThePasswordFirstGetsItsOwnLine() throws {
    let sudo = file("auth sufficient pam_unix.so nullok", "auth sufficient pam_fprintd.so", "@include common-auth")
    let handMade = machine(auth: authAfterSetup, [sudoPath: sudo])
    #expect(configuration(handMade).passwordRulesAboveFinger.map(\.services) == [["sudo"]])
    #expect(try directPlan(for: handMade).after.takesFinger("sudo"))
  }

  @Test func aStackWithoutAKnownPasswordModuleIsRefused() {
    #expect(throws: SetupError.noPlaceForLines) {
      try directPlan(for: machine(auth: ["auth required pam_unknown.so"]))
    }
  }

  // MARK: Lines that were added by hand

  @Test func aSufficientPasswordModuleGetsItsPasswordReported() throws {
    let auth = ["auth sufficient pam_fingerkey.so", "auth sufficient pam_unix.so"]
    let files = machine(auth: auth + ["auth optional pam_fingerkey.so after-password", "auth required pam_deny.so"])
    #expect(configuration(files).servicesKeepingLockOut == ["su", "sudo"])
    #expect(try directPlan(for: files).after.servicesKeepingLockOut == [])
  }

  @Test(arguments: [(2, true), (3, false)])
  func aJumpThatWasNotCorrectedIsNamed(jump: Int, isNamed: Bool) throws {
    let auth = [
      "auth [default=\(jump) success=ok] pam_localuser.so",
      "auth sufficient pam_fingerkey.so",
      "auth sufficient pam_unix.so",
      "auth [default=die] pam_faillock.so authfail",
      "auth sufficient pam_sss.so",
    ]
    #expect(try notes(machine(auth: auth)).contains("no password reaches pam_sss.so") == isNamed)
  }

  @Test(arguments: ["required", "[success=ok authinfo_unavail=ignore default=die]"])
  func aFingerThatIsASecondFactorStaysAndIsNamed(control: String) throws {
    let files = machine([sudoPath: file("auth \(control) pam_fprintd.so", "@include common-auth")])
    #expect(try notes(files).contains("sudo asked for a finger and the password"))
  }

  // MARK: Finger-only services

  @Test func aFingerOnlyServiceGetsTheChecksOfItsHost() throws {
    let lockCheck = "auth required pam_faillock.so preauth deny=2"
    let counting = "auth [default=die] pam_faillock.so authfail deny=2"
    let gdmFiles = [
      gdmPasswordPath: file("@include common-auth", "auth required pam_u2f.so cue"),
      gdmFingerprintPath: file("auth required pam_fprintd.so"),
    ]
    let files = machine(auth: [lockCheck, unixLine, counting, "auth required pam_permit.so"], gdmFiles)
    #expect(
      try addedLines(to: files, at: gdmFingerprintPath) == [
        "- auth required pam_fprintd.so",
        "+ auth requisite pam_fingerkey.so",
        "+ auth requisite pam_faillock.so preauth deny=2",
        "+ auth required pam_u2f.so cue",
        "+ auth optional pam_faillock.so authsucc deny=2",
      ])
  }

  @Test func aLockWithOtherSettingsIsAnotherCheck() throws {
    let files = machine(
      auth: ["auth requisite pam_faillock.so preauth unlock_time=0"] + sufficientUnix,
      [
        gdmPasswordPath: file("@include common-auth"),
        gdmFingerprintPath: file("auth requisite pam_faillock.so preauth", "auth required pam_fprintd.so"),
      ])
    let lines = try addedLines(to: files, at: gdmFingerprintPath)
    #expect(lines.contains("+ auth requisite pam_faillock.so preauth unlock_time=0"))
  }

  @Test func onlyTheRuleThatAsksForTheFingerIsReplaced() throws {
    let gate = "auth requisite pam_exec.so /usr/bin/gate"
    let files = machine([gdmFingerprintPath: file(gate, "auth required pam_exec.so /usr/bin/fprintd-verify")])
    #expect(text(try #require(try afterDirectSetup(files)[gdmFingerprintPath])).hasPrefix(gate))
  }

  @Test func aLockScreenWithoutAFingerCountsNoFailure() throws {
    let finger = file("auth [success=done default=bad] pam_fingerkey.so", "auth required pam_faillock.so authfail")
    let files = machine([gdmFingerprintPath: finger])
    #expect(configuration(files).servicesFillingFaillock == ["gdm-fingerprint"])
    #expect(try directPlan(for: files).after.servicesFillingFaillock == [])
  }

  // MARK: Unknown services and modules

  @Test func unknownServicesKeepTheFingerInTheWayThatTheyHadIt() throws {
    let files = machine([
      "/etc/pam.d/first": file("auth sufficient pam_fprintd.so", "@include common-auth"),
      "/etc/pam.d/second": file("auth sufficient pam_unix.so", "auth sufficient pam_fprintd.so"),
      "/etc/pam.d/only": file("auth required pam_fprintd.so"),
      "/etc/pam.d/never": file("@include common-auth"),
      "/etc/pam.d/cups": file("auth sufficient pam_fprintd.so", "@include common-auth"),
      SettingsLine.path: FileImage(content: Array("attempts = 2".utf8)),
    ])
    let plan = try directPlan(for: files)
    let modes = ["first", "second", "only", "never", "cups"].map(plan.after.mode)
    #expect(modes == [.fingerThenPassword, .emptyPassword, .fingerOnly, nil, nil])
    #expect(plan.servicesLosingTheFinger == ["cups"])
    #expect(afterDirectUndo(files.applying(plan.changes)) == files)
  }

  @Test func aLaterRunAdoptsNoServiceThatHasNoFinger() throws {
    let including = file("@include common-auth")
    let original = machine(auth: authWithFprintd, ["/etc/pam.d/shutter": including, "/etc/pam.d/kasmvnc": including])
    var files = try afterDirectSetup(original)
    files["/etc/pam.d/newcomer"] = including
    let modes = ["shutter", "kasmvnc", "newcomer"].map(try directPlan(for: files).after.mode)
    #expect(modes == [.fingerThenPassword, nil, nil])

    files[SettingsLine.path] = nil
    #expect(try directPlan(for: files).after.mode(of: "shutter") == nil)
  }

  @Test func aForkThatIsKnownOnlyByItsContentIsRemoved() throws {
    let files = machine([sudoPath: file("auth sufficient pam_thumb.so", "@include common-auth")])
    let state = MachineState(files: files, fingerprintModules: ["pam_thumb.so"])
    let plan = try SetupPlanner(state).setup(profiles: profiles)
    #expect(plan.before.otherFingerprintRules.map(\.module) == ["pam_thumb.so"])
    #expect(plan.after.file(of: "sudo") == file("@include common-auth"))
  }

  // MARK: Generated files

  @Test(arguments: [
    FileImage(content: file("auth required pam_unix.so").content, link: "/etc/static/pam.d/common-auth"),
    file("# This file is autogenerated.", "auth required pam_unix.so"),
  ])
  func aGeneratedStackStaysAndItsServicesGetTheLines(generated: FileImage) throws {
    let files = machine([commonAuthPath: generated])
    let plan = try directPlan(for: files)
    #expect(!plan.changes.contains { $0.path == commonAuthPath })
    #expect(plan.after.takesFinger("sudo"))
    #expect(try notes(files).contains("A touch skips /etc/pam.d/common-auth."))
  }

  @Test func pamFprintdInAGeneratedStackIsLeftToTheAdministrator() throws {
    let generated = file(["# Do not edit", "auth sufficient pam_fprintd.so"] + sufficientUnix)
    let error = try #require(throws: SetupError.self) { try directPlan(for: machine([commonAuthPath: generated])) }
    #expect(error.lines.contains("  - auth sufficient pam_fprintd.so"))
    #expect(error.lines.contains("  + auth [success=done" + fingerLineEnding))
  }

  @Test func aLinkToAnotherServiceStaysALink() throws {
    let sudo = file("auth required pam_unix.so")
    let files = machine([sudoPath: sudo, "/etc/pam.d/sudo-i": FileImage(content: sudo.content, link: "sudo")])
    let plan = try directPlan(for: files)
    #expect(!plan.changes.contains { $0.path == "/etc/pam.d/sudo-i" })
    #expect(plan.after.takesFinger("sudo-i"))
  }

  // MARK: Files that are damaged, or have nothing to do with us

  @Test(arguments: [
    ("@include common-auth\r\n", "carriage returns"),
    ("\u{FEFF}#%PAM-1.0\n@include common-auth\n", "byte order mark"),
    ("#%PAM-1.0\rauth required pam_unix.so\r", "carriage returns"),
    ("@include\u{A0}common-auth\n", "no-break space"),
    ("@\0i\0", "UTF-16"),
  ])
  func aFileThatLibpamCannotReadIsNamedIfItMatters(content: String, cause: String) throws {
    let damaged = FileImage(content: Array(content.utf8))
    #expect(try directPlan(for: machine(["/etc/pam.d/notes": damaged])).after.takesFinger("sudo"))

    for path in [sudoPath, commonAuthPath] {
      let error = try #require(throws: SetupError.self) { try directPlan(for: machine([path: damaged])) }
      #expect(error.lines.joined().contains(cause))
    }
  }

  @Test func filesThatIncludeEachOtherWithoutEndBlockNothing() throws {
    var files = machine()
    for level in 0..<15 {
      files["/etc/pam.d/level\(level)"] = file(Array(repeating: "auth include level\(level + 1)", count: 10))
    }
    #expect(afterDirectUndo(try afterDirectSetup(files)) == files)
  }

  @Test(arguments: [("/etc/pam.d/huge", false), (commonAuthPath, true), ("/etc/pam.d/login", true)])
  func anUnreadableFileStopsSetupOnlyIfItMatters(path: String, stopsSetup: Bool) {
    let state = MachineState(files: machine(), unreadable: [UnreadableFile(path: path, error: .missing(path))])
    let plan = try? SetupPlanner(state).setup(profiles: profiles)
    #expect((plan == nil) == stopsSetup)
  }

  // MARK: Undo

  @Test func undoKeepsLaterEditsAndBringsPamFprintdBack() throws {
    let auth = ["auth sufficient pam_fprintd.so", "auth required pam_unix.so"]
    var files = try afterDirectSetup(machine(auth: auth))
    for path in [commonAuthPath, SettingsLine.path] {
      files[path] = FileImage(content: file("# mine").content + (try #require(files[path])).content)
    }
    #expect(afterDirectUndo(files) == machine(auth: ["# mine"] + auth, [SettingsLine.path: file("# mine")]))
  }

  @Test func undoCorrectsALaterJumpOverOurLine() throws {
    var files = try afterDirectSetup(machine())
    let waiver = file("auth [success=3 default=ignore] pam_rootok.so")
    files[commonAuthPath] = FileImage(content: waiver.content + (try #require(files[commonAuthPath])).content)
    let expected = machine(auth: ["auth [success=2 default=ignore] pam_rootok.so", unixLine] + denyThenPermit)
    #expect(afterDirectUndo(files) == expected)
  }

  @Test func undoFindsItsLinesWithoutTheRecord() throws {
    let original = machine(auth: ["auth required pam_unix.so"], [gdmFingerprintPath: gdmFingerprintFile])
    var files = try afterDirectSetup(original)
    files[SetupRecord.path] = nil
    #expect(afterDirectUndo(files) == original)
  }

  @Test func undoWithoutTheRecordLeavesOneScanInAFingerOnlyService() throws {
    let finger = ["auth [success=done default=bad] pam_fprintd.so", "auth required pam_faillock.so authfail"]
    var files = try afterDirectSetup(machine([gdmFingerprintPath: file(finger)]))
    files[SetupRecord.path] = nil
    let stack = configuration(afterDirectUndo(files)).stack(of: "gdm-fingerprint")
    #expect(stack.rules.count(where: \.isOtherFingerprint) == 1)
    #expect(stack.opensByOtherFingerprint)
  }

  @Test func aRunThatStopsAfterAnyFileCanBeFinishedOrUndone() throws {
    var random = RandomStacks(seed: 3)
    let original = random.plausibleMachine()
    let plan = try directPlan(for: original)
    let done = original.applying(plan.changes)
    for count in 0...plan.changes.count {
      let partial = original.applying(plan.changes.prefix(count))
      #expect(try afterDirectSetup(partial) == done)
      #expect(afterDirectUndo(partial) == original)
    }
  }
}
