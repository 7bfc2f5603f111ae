import Testing

@testable import FingerKeyPAMConfiguration

private let plainAuth = [fingerLine(jump: 2), unixLine] + denyThenPermit
private let lockoutCheck = "auth required pam_faillock.so preauth"
private let requiredFinger = "auth required pam_fingerkey.so"

private let safeStacks: [[String]] = [
  plainAuth,
  // A second factor runs after the block, or before it.
  plainAuth + ["auth required pam_duo.so"],
  ["auth requisite pam_u2f.so"] + plainAuth,
  // The touch skips another way in, which is not a check.
  [
    fingerLine(jump: 3),
    "auth [success=2 default=ignore] pam_u2f.so",
    unixLine,
  ] + denyThenPermit,
  // The touch skips a module that cannot refuse anyone.
  [
    fingerLine(jump: 3),
    "auth optional pam_shield.so",
    unixLine,
  ] + denyThenPermit,
  // The touch skips two password modules.
  [
    fingerLine(jump: 3),
    "auth [success=2 default=ignore] pam_unix.so",
    "auth sufficient pam_sss.so",
  ] + denyThenPermit,
  // pam_faillock checks for a lock-out before the finger.
  [
    lockoutCheck,
    fingerLine(jump: 4),
    unixLine,
    "auth [default=die] pam_faillock.so authfail",
    "auth sufficient pam_faillock.so authsucc",
  ] + denyThenPermit,
]

/// Each entry has the lines above `denyThenPermit`, and the modules that a touch skips.
private let unsafeStacks: [([String], [String])] = [
  (
    [fingerLine(jump: 3), "auth requisite pam_oath.so", unixLine],
    ["pam_oath.so"]
  ),
  (
    [fingerLine(jump: 3), lockoutCheck, unixLine],
    ["pam_faillock.so"]
  ),
  (
    [
      fingerLine(jump: 3),
      "auth requisite pam_unix.so",
      "auth [success=1 default=ignore] pam_u2f.so",
    ],
    ["pam_u2f.so"]
  ),
  (
    [
      fingerLine(jump: 4),
      "auth [success=1 default=ignore] pam_u2f.so",
      "auth required pam_oath.so",
      unixLine,
    ],
    ["pam_u2f.so", "pam_oath.so"]
  ),
]

struct SkippedCheckTests {
  @Test(arguments: safeStacks)
  func checksThatStillRunAndOtherWaysInAreAllowed(auth: [String]) {
    #expect(skippedModules(in: machine(auth: auth)) == [])
  }

  @Test(arguments: unsafeStacks)
  func aCheckInsideTheJumpIsFound(lines: [String], modules: [String]) {
    let files = machine(auth: lines + denyThenPermit)
    #expect(skippedModules(in: files) == modules)
  }

  @Test(arguments: [
    (1, ["su", "sudo"]),
    (2, []),
    (4, ["su", "sudo"]),
  ])
  func aJumpToTheWrongLineIsFound(jump: Int, services: [String]) {
    let auth = [fingerLine(jump: jump), unixLine] + denyThenPermit
    let files = machine(auth: auth)
    #expect(configuration(files).servicesIgnoringATouch == services)
  }

  @Test func endingTheStackSkipsACheckInTheFileOfTheService() {
    let sudo = [sudoPath: file("@include common-auth", "auth required pam_u2f.so")]
    let jumping = machine(auth: plainAuth, sudo)
    #expect(skippedModules(in: jumping) == [])

    let endingAuth = ["auth sufficient pam_fingerkey.so", unixLine] + denyThenPermit
    let ending = machine(auth: endingAuth, sudo)
    #expect(skippedModules(in: ending) == ["pam_u2f.so"])
    #expect(skippedModules(in: ending, settings: "terminal-services = login") == [])
  }

  @Test func aFingerOnlyServiceNeedsTheChecksOfItsPasswordService() {
    var files = machine(auth: [lockoutCheck] + plainAuth)
    files[gdmPasswordPath] = file("@include common-auth")
    files[gdmFingerprintPath] = file(requiredFinger)
    let checks = configuration(files).skippedChecks
    #expect(checks.map(\.services) == [["gdm-fingerprint"]])

    files[gdmFingerprintPath] = file(lockoutCheck, requiredFinger)
    #expect(skippedModules(in: files) == [])
  }

  @Test(arguments: ["greeter-password", "greeter"])
  func thePasswordServiceOfAnUnknownHostIsFoundByItsName(passwordService: String) {
    let settings = "finger-only-services = greeter-finger"
    var files = machine(auth: plainAuth)
    files["/etc/pam.d/greeter-finger"] = file(requiredFinger)
    #expect(skippedModules(in: files, settings: settings) == [])

    files["/etc/pam.d/\(passwordService)"] = file(lockoutCheck, "@include common-auth")
    #expect(skippedModules(in: files, settings: settings) == ["pam_faillock.so"])
  }

  @Test func aRuleThatBansAGroupHidesNoOtherCheck() {
    let ban = "auth [success=die default=ignore] pam_succeed_if.so user ingroup no"
    let duo = "auth required pam_duo.so"
    var files = machine(auth: plainAuth + [duo])
    files[gdmPasswordPath] = file(ban, "@include common-auth")

    files[gdmFingerprintPath] = file(requiredFinger)
    #expect(skippedModules(in: files) == ["pam_succeed_if.so", "pam_duo.so"])

    files[gdmFingerprintPath] = file(ban, requiredFinger)
    #expect(skippedModules(in: files) == ["pam_duo.so"])

    files[gdmFingerprintPath] = file(ban, requiredFinger, duo)
    #expect(skippedModules(in: files) == [])
  }

  @Test func aStackThatRefusesEveryPasswordMustRefuseATouch() {
    let auth = ["auth sufficient pam_fingerkey.so", "auth required pam_unix.so", "auth required pam_deny.so"]
    #expect(skippedModules(in: machine(auth: auth)) == ["pam_deny.so"])
  }

  @Test func aCheckForTheUsersOfOnePasswordModuleIsFound() {
    let auth = ["auth sufficient pam_fingerkey.so", "auth sufficient pam_unix.so", "auth requisite pam_duo.so"]
    #expect(skippedModules(in: machine(auth: auth + ["auth required pam_sss.so"])) == ["pam_duo.so"])
  }

  @Test(arguments: [(4, [String?]()), (15, [nil])])
  func aStackThatIsTooLongToSimulateCountsAsUnsafe(forks: Int, expected: [String?]) {
    // Each pair of rules doubles the number of ways through the stack.
    let checks = (0..<forks).flatMap { ["auth [success=1 default=ignore] pam_\($0).so", "auth optional pam_env.so"] }
    let sudo = file(checks + ["@include common-auth"])
    let files = machine(auth: plainAuth, [sudoPath: sudo])
    #expect(skippedModules(in: files) == expected)
  }

  private func skippedModules(in files: Files, settings: String = "") -> [String?] {
    let checks = configuration(files, settings: settings).skippedChecks
    return checks.map(\.rule?.module)
  }
}
