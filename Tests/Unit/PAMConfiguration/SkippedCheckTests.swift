import Testing

@testable import FingerKeyPAMConfiguration

struct SkippedCheckTests {
  static let plain = ["auth [success=2 \(firstLine)", unix] + deciding
  static let preauth = "auth required pam_faillock.so preauth"

  func skipped(_ files: Files, settings: String = "") -> [String?] {
    stacks(files, settings: settings).skippedChecks.map(\.rule?.module)
  }

  @Test(arguments: [
    plain,
    plain + ["auth required pam_duo.so"],
    ["auth requisite pam_u2f.so"] + plain,
    ["auth [success=3 \(firstLine)", "auth [success=2 default=ignore] pam_u2f.so", unix] + deciding,
    ["auth [success=3 \(firstLine)", "auth optional pam_shield.so", unix] + deciding,
    ["auth [success=3 \(firstLine)", "auth [success=2 default=ignore] pam_unix.so", "auth sufficient pam_sss.so"]
      + deciding,
    [
      preauth, "auth [success=4 \(firstLine)", unix, "auth [default=die] pam_faillock.so authfail",
      "auth sufficient pam_faillock.so authsucc",
    ] + deciding,
  ])
  func checksThatStillRunAndOtherWaysInAreFine(auth: [String]) {
    #expect(skipped(machine(auth: auth)) == [])
  }

  @Test(arguments: [
    (["auth [success=3 \(firstLine)", "auth requisite pam_oath.so", unix], ["pam_oath.so"]),
    (["auth [success=3 \(firstLine)", preauth, unix], ["pam_faillock.so"]),
    (
      ["auth [success=3 \(firstLine)", "auth requisite pam_unix.so", "auth [success=1 default=ignore] pam_u2f.so"],
      ["pam_u2f.so"]
    ),
    (
      [
        "auth [success=4 \(firstLine)", "auth [success=1 default=ignore] pam_u2f.so", "auth required pam_oath.so", unix,
      ], ["pam_u2f.so", "pam_oath.so"]
    ),
  ])
  func aCheckInsideTheJumpIsFound(primary: [String], modules: [String]) {
    #expect(skipped(machine(auth: primary + deciding)) == modules)
  }

  @Test(arguments: [(1, ["sudo"]), (2, []), (4, ["sudo"])])
  func aJumpThatLandsWrongIsFound(jump: Int, services: [String]) {
    let auth = ["auth [success=\(jump) \(firstLine)", unix] + deciding
    #expect(stacks(machine(auth: auth)).servicesIgnoringATouch == services)
  }

  @Test func endingTheStackSkipsACheckInTheServicesOwnFile() {
    let sudo = ["/etc/pam.d/sudo": file("@include common-auth", "auth required pam_u2f.so")]
    #expect(skipped(machine(auth: Self.plain, sudo)) == [])
    let ending = machine(auth: ["auth sufficient pam_fingerkey.so", unix] + deciding, sudo)
    #expect(skipped(ending) == ["pam_u2f.so"])
    #expect(skipped(ending, settings: "terminal-services = login") == [])
  }

  @Test func aFingerOnlyServiceNeedsTheChecksOfItsPasswordService() {
    let gdm = "/etc/pam.d/gdm-fingerprint"
    let finger = "auth required pam_fingerkey.so"
    var files = machine(
      auth: [Self.preauth] + Self.plain, [gdm: file(finger), "/etc/pam.d/gdm-password": file("@include common-auth")])
    #expect(stacks(files).skippedChecks.map(\.services) == [["gdm-fingerprint"]])
    files[gdm] = file(Self.preauth, finger)
    #expect(skipped(files) == [])
  }

  @Test func aRuleThatBansAGroupHidesNoOtherCheck() {
    let (gdm, ban) = (
      "/etc/pam.d/gdm-fingerprint", "auth [success=die default=ignore] pam_succeed_if.so user ingroup no"
    )
    let (finger, duo) = ("auth required pam_fingerkey.so", "auth required pam_duo.so")
    var files = machine(auth: Self.plain + [duo], ["/etc/pam.d/gdm-password": file(ban, "@include common-auth")])
    let cases = [
      ([finger], ["pam_succeed_if.so", "pam_duo.so"]), ([ban, finger], ["pam_duo.so"]), ([ban, finger, duo], []),
    ]
    for (lines, expected) in cases {
      files[gdm] = file(lines)
      #expect(skipped(files) == expected)
    }
  }

  @Test(arguments: [(SimulatedLogin.mostChecks - 1, [String?]()), (SimulatedLogin.mostChecks, [nil])])
  func aStackTooLongToJudgeCountsAsUnsafe(extra: Int, expected: [String?]) {
    let sudo = file((0..<extra).map { "auth requisite pam_\($0).so" } + ["@include common-auth"])
    #expect(skipped(machine(auth: Self.plain, ["/etc/pam.d/sudo": sudo])) == expected)
  }
}
