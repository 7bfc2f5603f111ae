import Testing

@testable import FingerKeyPAMConfiguration

/// The real pam-auth-update runs in the laptop tests. Here a closure gives its result, or declines as it does.
struct PlannerTests {
  static let ourAuth =
    ["auth [success=2 \(firstLine)", unix] + deciding + ["auth optional pam_fingerkey.so after-password"]
  static let ourPassword = file("password required pam_unix.so", "password optional pam_fingerkey.so")
  let profiles = Dictionary(uniqueKeysWithValues: Planner.profileNames.map { ($0, file($0)) })
  let gdm = "/etc/pam.d/gdm-fingerprint"
  let withFprintd = ["auth [success=2 default=ignore] pam_fprintd.so", unix] + deciding

  func planner(_ files: Files, writing auth: [String]? = ourAuth) -> Planner {
    Planner(files: files, settings: []) { files, arguments in
      guard let auth, !arguments.contains("--remove") else { return files }
      let saved = file(Planner.profileNames.map { "Module: \($0)" })
      let written = [
        commonAuth: file(auth), "/etc/pam.d/common-password": Self.ourPassword, "/var/lib/pam/auth": saved,
      ]
      return files.merging(written) { $1 }
    }
  }

  func setUp(_ files: Files) throws -> Files { files.applying(try planner(files).setup(profiles: profiles).changes) }
  func undo(_ files: Files) -> Files { files.applying(planner(files).undo().changes) }

  @Test func aSecondRunChangesNothingAndUndoGivesEveryByteBack() throws {
    let original = machine(auth: withFprintd, [gdm: gdmFingerprint, "/etc/pam.d/gdm-password": file("@include other")])
    let done = try setUp(original)
    #expect(stacks(done).hasOurLines && stacks(done).uses(of: PAMRule.fprintd).isEmpty)
    #expect(try planner(done).setup(profiles: profiles).changes == [])
    #expect(undo(done) == original)
    #expect(planner(original).undo().changes == [])
  }

  @Test func aRunThatStopsAfterAnyFileCanBeFinishedOrUndone() throws {
    let original = machine(auth: withFprintd, [gdm: gdmFingerprint])
    let done = try setUp(original)
    let runs = [(original, try planner(original).setup(profiles: profiles)), (done, planner(done).undo())]
    for (start, plan) in runs {
      for count in 0...plan.changes.count {
        let partial = start.applying(plan.changes.prefix(count))
        #expect(try setUp(partial) == done)
        #expect(undo(partial) == original)
      }
    }
  }

  @Test func aVendorsFileIsHiddenAndALinkComesBack() throws {
    let vendor = "/usr/lib/pam.d/kde-fingerprint"
    let original = machine([
      vendor: gdmFingerprint, gdm: FileImage(content: gdmFingerprint.content, link: "/elsewhere"),
    ])
    let done = try setUp(original)
    #expect(done[vendor] == gdmFingerprint)
    #expect(done["/etc/pam.d/kde-fingerprint"] == gdmFingerprint.naming(PAMRule.fingerkey, for: PAMRule.fprintd))
    #expect(done[gdm] == done["/etc/pam.d/kde-fingerprint"])
    #expect(undo(done) == original)
  }

  @Test(arguments: [("sufficient", 0), ("required", 1)])
  func fprintdGoesFromAServiceUnlessItIsASecondFactorThere(control: String, left: Int) throws {
    let done = try setUp(machine(["/etc/pam.d/su": file("auth \(control) pam_fprintd.so", "@include common-auth")]))
    #expect(stacks(done).uses(of: PAMRule.fprintd).count == left)
  }

  @Test func servicesWithNoModeLoseTheFinger() throws {
    let plan = try planner(machine(auth: withFprintd)).setup(profiles: profiles)
    #expect(plan.takesFprintdOut && plan.servicesLosingTheFinger == ["su"])
  }

  @Test func aDeclinedOrMissingUpdateIsRefusedUntilTheLinesAreThere() throws {
    #expect(throws: SetupError.locallyEdited) { try planner(machine(), writing: nil).setup(profiles: profiles) }
    #expect(throws: SetupError.noPamAuthUpdate) {
      try Planner(files: machine(), settings: [], update: nil).setup(profiles: profiles)
    }
    let byHand = machine(auth: Self.ourAuth, ["/etc/pam.d/common-password": Self.ourPassword])
    #expect(try Planner(files: byHand, settings: [], update: nil).setup(profiles: profiles).changes == [])
  }

  @Test(arguments: [
    "auth [success=0 default=ignore] pam_unix.so", "auth [default=1] pam_unix.so", unix + " use_first_pass",
  ])
  func aResultThatLocksOutOrLetsAnyoneInIsRefused(line: String) {
    let broken = Self.ourAuth.map { $0 == unix ? line : $0 }
    #expect(throws: SetupError.changesPasswordSignIn(service: "su")) {
      try planner(machine(), writing: broken).setup(profiles: profiles)
    }
  }

  @Test(arguments: ["account", "session"])
  func aPendingChangeToAnotherKindOfRuleIsRefused(type: String) throws {
    let original = machine(["/etc/pam.d/su": file("@include common-auth", "@include common-account")])
    let done = try setUp(original).filter { $0.key != SetupRecord.path }
    let planner = Planner(files: original, settings: []) { _, _ in
      done.merging(["/etc/pam.d/common-account": file("account required pam_unix.so", "\(type) required pam_new.so")]) {
        $1
      }
    }
    #expect(throws: SetupError.changesPasswordSignIn(service: "su")) { try planner.setup(profiles: profiles) }
  }

  @Test func undoKeepsLaterEdits() throws {
    var files = try setUp(machine([gdm: gdmFingerprint]))
    files[commonAuth] = file(["auth [success=3 default=ignore] pam_u2f.so"] + Self.ourAuth)
    files[gdm] = files[gdm].map { FileImage(content: $0.content + file("# mine").content) }
    let expected = machine(
      auth: ["auth\t[success=2 default=ignore]\tpam_u2f.so", unix] + deciding,
      [gdm: FileImage(content: gdmFingerprint.content + file("# mine").content)])
    #expect(undo(files) == expected)
  }

  @Test(arguments: [nil, file("damaged")])
  func undoWorksWithoutItsRecord(record: FileImage?) throws {
    let original = machine([gdm: gdmFingerprint])
    var files = try setUp(original)
    files[SetupRecord.path] = record
    #expect(undo(files).filter { $0.key.hasPrefix("/etc") } == original.filter { $0.key.hasPrefix("/etc") })
  }

  @Test(arguments: [("/etc/pam.d/x", true), ("/etc/sudoers", false), ("/etc/pam.d/../sudoers", false)])
  func aRecordRestoresOnlyPAMFiles(path: String, restored: Bool) {
    let record = SetupRecord.file(for: [Change(path: path, before: file("x"), after: nil)])
    #expect((undo(machine([SetupRecord.path: record]))[path] != nil) == restored)
  }
}
