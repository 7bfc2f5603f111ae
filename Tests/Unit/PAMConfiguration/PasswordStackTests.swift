import Testing

@testable import FingerKeyPAMConfiguration

private let ownPath = "/etc/pam.d/fingerkey"
private let loginPath = "/etc/pam.d/login"
private let unixCheck = "pam_unix.so nodelay"

private struct Unreadable: Error {}

/// The file that the packages install.
private func shippedFile() throws -> FileImage {
  let root = #filePath.split(separator: "/").dropLast(4).joined(separator: "/")
  return try #require(try Disk.read("/\(root)/packaging/pam/fingerkey"))
}

private func system(auth: [String] = [unixLine] + denyThenPermit, _ extraFiles: Files = [:]) throws -> Files {
  let files = [ownPath: try shippedFile(), loginPath: file("@include common-auth")]
  return machine(auth: auth, files.overwritten(with: extraFiles))
}

private func derive(_ files: Files, unreadable: String? = nil) -> PasswordStack? {
  PasswordStack.derive { path in
    if path == unreadable { throw Unreadable() }
    return files[path]
  }
}

private func passwordChecks(_ files: Files) -> [String]? {
  derive(files)?.passwordChecks.map(\.text)
}

private func lockChecks(_ files: Files) -> [String]? {
  derive(files)?.lockChecks.map(\.text)
}

struct PasswordStackTests {
  @Test func onlyLocksAndPasswordModulesAreTaken() throws {
    let files = try system(auth: [
      "auth required pam_env.so",
      "auth required pam_faillock.so preauth silent deny=5",
      "auth sufficient pam_u2f.so",
      "auth sufficient pam_fprintd.so",
      fingerLine(jump: 4),
      "-auth [success=3 default=ignore] pam_systemd_home.so",
      "auth [success=2 default=ignore] pam_unix.so try_first_pass nullok",
      "auth [success=1 default=bad] /opt/lib/pam_sss.so use_first_pass domains=a",
      "auth [default=die] pam_faillock.so authfail deny=5",
      "auth optional pam_permit.so",
      "auth required pam_google_authenticator.so",
    ])
    let expected = file(
      "auth requisite pam_faillock.so preauth silent deny=5",
      "-auth sufficient pam_unix.so nodelay try_first_pass",
      "-auth sufficient pam_systemd_home.so",
      "-auth sufficient /opt/lib/pam_sss.so domains=a",
      "auth required pam_deny.so")
    #expect(derive(files)?.text == text(expected))
  }

  @Test(arguments: [
    ("pam_unix.so nullok_secure [nullok] nullresetok audit", "pam_unix.so nodelay audit"),
    ("pam_unix.so nodelay audit\\ nullok", unixCheck),
    ("pam_winbind.so USE_FIRST_PASS [require_membership_of=a b]", "pam_winbind.so [require_membership_of=a b]"),
    ("pam_sss.so forward_pass retry=3 prompt_always allow_missing_name", "pam_sss.so forward_pass"),
    ("pam_krb5.so try_pkinit search_k5login defer_pwchange realm=A", "pam_krb5.so no_ccache fail_pwchange realm=A"),
  ])
  func argumentsThatChangeWhatPassesAreDropped(call: String, expected: String) throws {
    #expect(passwordChecks(try system(auth: ["auth sufficient \(call)"])) == [expected])
  }

  @Test(arguments: [
    "optional pam_krb5.so",
    "[default=ignore] pam_ldap.so",
    "sufficient pam_ccreds.so action=validate",
    "sufficient pam_krb5.so use_pkinit",
    "sufficient pam_sss.so use_2fa",
    "sufficient pam_sss.so try_cert_auth",
  ])
  func aRuleThatDoesNotDecideByTheCurrentPasswordIsLeftOut(rule: String) throws {
    #expect(passwordChecks(try system(auth: ["auth \(rule)", unixLine])) == [unixCheck])
  }

  @Test func aModuleAfterARequiredOneIsNotEnoughAlone() throws {
    let either = ["auth sufficient pam_unix.so", "auth required pam_sss.so"]
    #expect(passwordChecks(try system(auth: either)) == [unixCheck, "pam_sss.so"])

    for control in ["required", "[success=ok default=die]"] {
      let both = ["auth \(control) pam_unix.so", "auth required pam_sss.so"]
      #expect(passwordChecks(try system(auth: both)) == [unixCheck])
    }

    let oneForEachUser = [
      "auth [success=ok default=1] pam_localuser.so",
      "auth required pam_unix.so",
      "auth [success=1 default=ignore] pam_localuser.so",
      "auth required pam_sss.so",
    ]
    #expect(passwordChecks(try system(auth: oneForEachUser)) == [unixCheck, "pam_sss.so"])
  }

  @Test(
    arguments: [
      ([], []),
      (["required pam_faillock.so deny=2"], ["deny=2"]),
      (["requisite pam_faillock.so preauth conf=/a", "[default=die] pam_faillock.so authfail deny=1"], ["conf=/a"]),
      (["required pam_faillock.so preauth deny=5", "required pam_faillock.so authsucc deny=2"], ["deny=5", "deny=2"]),
      (["required pam_faillock.so preauth deny=5", "required pam_faillock.so deny=5 authsucc"], ["deny=5"]),
      (["sufficient pam_faillock.so authsucc deny=2", "required pam_deny.so"], ["deny=2"]),
      (["sufficient pam_faillock.so authsucc deny=2"], []),
      (["optional pam_faillock.so authsucc deny=2", "required pam_deny.so"], []),
      (["[default=die] pam_faillock.so [authfail]"], []),
    ] as [([String], [String])]
  )
  func eachFaillockRuleThatCanRefuseKeepsItsOwnArguments(rules: [String], arguments: [String]) throws {
    let files = try system(auth: [unixLine] + rules.map { "auth \($0)" })
    #expect(lockChecks(files) == arguments.map { "pam_faillock.so preauth \($0)" })
  }

  @Test func aLockOfSudoAloneCounts() throws {
    let sudo = file("auth requisite pam_faillock.so preauth deny=2", "@include common-auth")
    #expect(lockChecks(try system([sudoPath: sudo])) == ["pam_faillock.so preauth deny=2"])
  }

  @Test func thePasswordModulesAreThoseOfLoginThenSudoThenOther() throws {
    var files = try system([
      loginPath: file("auth substack /etc/site-auth"),
      "/etc/site-auth": file("auth include vendor-auth"),
      "/usr/lib/pam.d/vendor-auth": file("auth required pam_sss.so"),
      sudoPath: file("auth required pam_ldap.so"),
    ])
    #expect(passwordChecks(files) == ["pam_sss.so"])
    files[loginPath] = file("auth required pam_u2f.so")
    #expect(passwordChecks(files) == ["pam_ldap.so"])
    files[loginPath] = nil
    #expect(passwordChecks(files) == ["pam_ldap.so"])
    files[sudoPath] = nil
    #expect(passwordChecks(files) == [unixCheck])
  }

  @Test func aChangedRuleKeepsTheAdministratorsFileButACommentDoesNot() throws {
    let lines = text(try shippedFile()).split(separator: "\n").map(String.init)
    let rules = lines.filter { !$0.hasPrefix("#") }
    #expect(derive(try system([ownPath: file(["# Ours"] + rules)])) != nil)

    let edits = [
      Array(rules.dropFirst()),
      rules.reversed(),
      rules.map { $0 + " debug" },
      ["auth sufficient pam_ldap.so"] + rules,
      [],
    ]
    for edited in edits {
      #expect(derive(try system([ownPath: file(edited)])) == nil)
    }
  }

  @Test func nothingIsDerivedFromAStackThatIsNotUnderstood() throws {
    #expect(derive(try system(auth: ["auth required pam_unknown.so"])) == nil)
    #expect(derive(try system(auth: ["@include missing", unixLine])) == nil)
    #expect(derive(try system(auth: ["@include login", unixLine])) == nil)
  }

  @Test func onlyANeededFileHasToBeReadable() throws {
    #expect(derive(try system(), unreadable: suPath) != nil)
    #expect(derive(try system(), unreadable: commonAuthPath) == nil)
  }
}
