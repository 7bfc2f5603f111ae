import Testing

@testable import FingerKeyPAMConfiguration

struct SetupPlannerTests {
  // MARK: Setup

  @Test func aSecondRunChangesNothingAndUndoRestoresEveryByte() throws {
    let gdmFiles = [
      gdmFingerprintPath: gdmFingerprintFile,
      gdmPasswordPath: file("@include other"),
    ]
    let original = machine(auth: authWithFprintd, gdmFiles)
    let done = try afterSetup(original)

    #expect(configuration(done).hasOurLines)
    #expect(fprintdRules(in: done).isEmpty)
    #expect(try setupPlan(for: done).changes == [])
    #expect(afterUndo(done) == original)
    #expect(planner(original).undo().changes == [])
  }

  @Test func aRunThatStopsAfterAnyFileCanBeFinishedOrUndone() throws {
    let original = machine(auth: authWithFprintd, [gdmFingerprintPath: gdmFingerprintFile])
    let done = try afterSetup(original)
    let runs = [
      (start: original, plan: try setupPlan(for: original)),
      (start: done, plan: planner(done).undo()),
    ]

    for run in runs {
      let changes = run.plan.changes
      for count in 0...changes.count {
        let partial = run.start.applying(changes.prefix(count))
        #expect(try afterSetup(partial) == done)
        #expect(afterUndo(partial) == original)
      }
    }
  }

  @Test func aVendorFileIsHiddenAndALinkIsRestored() throws {
    let vendorPath = "/usr/lib/pam.d/kde-fingerprint"
    let localPath = "/etc/pam.d/kde-fingerprint"
    let link = FileImage(content: gdmFingerprintFile.content, link: "/etc/alternatives/gdm-fingerprint")
    let original = machine([
      vendorPath: gdmFingerprintFile,
      gdmFingerprintPath: link,
    ])
    let done = try afterSetup(original)

    let renamed = gdmFingerprintFile.naming(PAMRule.fingerkey, for: PAMRule.fprintd)
    #expect(done[vendorPath] == gdmFingerprintFile)
    #expect(done[localPath] == renamed)
    #expect(done[gdmFingerprintPath] == done[localPath])
    #expect(afterUndo(done) == original)
  }

  @Test(arguments: [
    ("sufficient", 0),
    ("required", 1),
  ])
  func fprintdIsRemovedUnlessItIsASecondFactor(control: String, remaining: Int) throws {
    let su = file("auth \(control) pam_fprintd.so", "@include common-auth")
    let done = try afterSetup(machine([suPath: su]))
    #expect(fprintdRules(in: done).count == remaining)
  }

  @Test func onlyUnattendedServicesLoseTheFinger() throws {
    let services = ["/etc/pam.d/chsh": file("@include common-auth"), "/etc/pam.d/sshd": file("@include common-auth")]
    let plan = try setupPlan(for: machine(auth: authWithFprintd, services))
    #expect(plan.servicesLosingTheFinger == ["other", "sshd"])
    #expect(plan.after.takesFinger("chsh"))
  }

  @Test func theFilesAreEditedDirectlyWherePamAuthUpdateDeclines() throws {
    let plan = try planner(machine(), writing: nil).setup(profiles: profiles)
    #expect(plan.changes.map(\.path) == [SetupRecord.path, commonAuthPath, commonPasswordPath])
    #expect(plan.after.takesFinger("sudo"))
  }

  @Test func linesThatWereAddedByHandAreKept() throws {
    let editedFiles = machine(auth: authAfterSetup, [commonPasswordPath: passwordFileAfterSetup])
    #expect(try setupPlan(for: editedFiles).isEmpty)
  }

  // MARK: Refusals

  @Test(arguments: [
    "auth [success=0 default=ignore] pam_unix.so",
    "auth [default=1] pam_unix.so",
    unixLine + " use_first_pass",
  ])
  func aResultThatLocksOutOrLetsAnyoneInIsRefused(brokenLine: String) throws {
    var auth = authAfterSetup
    let index = try #require(auth.firstIndex(of: unixLine))
    auth[index] = brokenLine

    #expect(throws: SetupError.changesPasswordSignIn(service: "su")) {
      try planner(machine(), writing: auth).setup(profiles: profiles)
    }
  }

  @Test(arguments: ["account", "session"])
  func aPendingChangeToAnotherTypeOfRuleIsRefused(type: String) throws {
    let su = file("@include common-auth", "@include common-account")
    let original = machine([suPath: su])

    var updated = try afterSetup(original)
    updated[SetupRecord.path] = nil
    updated[commonAccountPath] = file(
      "account required pam_unix.so",
      "\(type) required pam_new.so")
    let planner = SetupPlanner(MachineState(files: original, update: { _, _ in updated }))

    #expect(throws: SetupError.changesPasswordSignIn(service: "su")) {
      try planner.setup(profiles: profiles)
    }
  }

  // MARK: Undo

  @Test func undoKeepsLaterEdits() throws {
    let comment = file("# mine").content
    var files = try afterSetup(machine([gdmFingerprintPath: gdmFingerprintFile]))
    let gdmAfterSetup = try #require(files[gdmFingerprintPath])
    files[commonAuthPath] = file(["auth [success=3 default=ignore] pam_u2f.so"] + authAfterSetup)
    files[gdmFingerprintPath] = FileImage(content: gdmAfterSetup.content + comment)

    let shortenedJump = "auth [success=2 default=ignore] pam_u2f.so"
    let expected = machine(
      auth: [shortenedJump, unixLine] + denyThenPermit,
      [gdmFingerprintPath: FileImage(content: gdmFingerprintFile.content + comment)])
    #expect(afterUndo(files) == expected)
  }

  @Test(arguments: [nil, file("damaged")])
  func undoWorksWithoutItsRecord(record: FileImage?) throws {
    let original = machine([gdmFingerprintPath: gdmFingerprintFile])
    var files = try afterSetup(original)
    files[SetupRecord.path] = record

    let undone = afterUndo(files)
    #expect(filesInEtc(undone) == filesInEtc(original))
  }

  @Test(arguments: [
    ("/etc/pam.d/x", true),
    ("/etc/sudoers", false),
    ("/etc/pam.d/../sudoers", false),
  ])
  func aRecordRestoresOnlyPAMFiles(path: String, expected: Bool) {
    let deletion = FileChange(path: path, before: file("x"), after: nil)
    let record = SetupRecord.file(for: [deletion])
    let undone = afterUndo(machine([SetupRecord.path: record]))
    let wasRestored = undone[path] != nil
    #expect(wasRestored == expected)
  }

  private func filesInEtc(_ files: Files) -> Files {
    files.filter { $0.key.hasPrefix("/etc") }
  }
}
