import FingerKeyCore
import FingerKeyPlatform
import FingerKeySettings
import Testing

/// How the text of the settings file is parsed.
struct SettingsTests {
  private func parse(_ text: String) throws(SettingsError) -> Settings {
    try Settings(parsing: Array(text.utf8))
  }

  /// The message of the error that parsing `text` must give.
  private func errorMessage(for text: String) throws -> String {
    let error = try #require(throws: SettingsError.self) {
      try parse(text)
    }
    return error.message
  }

  @Test(arguments: [
    "enabled = no\nlockout-after = 5\npause = 300s\n",
    "\u{FEFF}enabled = no\nlockout-after = 5\npause = 300s",
    "enabled = no\r\nlockout-after = 5\r\npause = 300 s\r\n",
    "enabled = no\rlockout-after = 5\rpause = 5min\r",
    "ENABLED = No\nLockout_After = 5\nPause = 5 MIN\n",
    "\t enabled=false  \n\n  lockout-after\t=\t5\npause   =5m \n",
    "enabled = \"off\"\nlockout-after = '5'\npause = \"5 min\" # long\n",
    "# enabled = yes\n; a = b\nenabled = no # for now\nlockout-after = 5 ; was = 9\npause = 300s\n",
    "\u{FEFF}[fingerkey]\r\nenabled = 0\r\nlockout-after = 5\r\npause = 5 minutes\r\nenabled = 0\r\n",
    "# a file from two editors\renabled = no\nlockout-after = 5\r\npause = 300s\n",
    "enabled\u{A0}=\u{A0}no\r\nlockout-after = 5\r\npause = 5\u{A0}min\r\n",
    "# \(String(repeating: "pasted\u{A0}", count: 13))\nlockout-after = 5\npause = 300s\nenabled = no\n",
  ])
  func spellingDoesNotMatter(text: String) throws {
    let policy = try parse(text).policy
    #expect(!policy.isEnabled)
    #expect(policy.lockoutAfter == 5)
    #expect(policy.pause == 300)
  }

  @Test(arguments: ["yes", "true", "on", "YES", "'On'"])
  func yesHasSeveralSpellings(word: String) throws {
    let settings = try parse("require-tpm = \(word)")
    #expect(settings.requiresTPM)
  }

  @Test func eachKeySetsItsOwnProperty() throws {
    let settings = try parse(
      """
      attempts = 2
      timeout = 10s
      idle-limit = 2d
      token-lifetime = 12h
      first-login = password
      reader = "Goodix #2"
      docked-readers = Digital Persona, Eikon
      tpm = swtpm:path=/run/Sock
      tpm-pcrs = 7, 0
      network-accounts = yes
      list-keys = yes
      print-store = /srv/Prints
      """
    )
    let policy = settings.policy
    #expect(policy.attempts == 2)
    #expect(policy.idleLimit == 172_800)
    #expect(policy.tokenLifetime == 43200)
    #expect(policy.allowsNetworkAccounts)
    #expect(settings.timeout == 10)
    #expect(settings.firstLogin == .password)
    #expect(settings.listsKeys)
    #expect(settings.reader == "Goodix #2")
    #expect(settings.dockedReaders == ["Digital Persona", "Eikon"])
    #expect(settings.tpm == .tcti("swtpm:path=/run/Sock"))
    #expect(settings.tpmPCRs == [0, 7])
    #expect(settings.printStore == "/srv/Prints")
  }

  @Test func someSettingsMayBeEmpty() throws {
    let settings = try parse(
      """
      reader =
      docked-readers = ,
      tpm-pcrs =
      login-services =
      """
    )
    #expect(settings.reader == nil)
    #expect(settings.dockedReaders.isEmpty)
    #expect(settings.tpmPCRs.isEmpty)
    #expect(settings.loginServices.isEmpty)
  }

  @Test(arguments: [
    ("attempts = 1", "attempts = 0"),
    ("attempts = 20", "attempts = 21"),
    ("attempts = 3", "attempts = three"),
    ("lockout-after = 1", "lockout-after = -1"),
    ("lockout-after = 100", "lockout-after = 101"),
    ("pause = 1s", "pause = 0s"),
    ("pause = 30s", "pause = 30"),
    ("timeout = 120s", "timeout = 121s"),
    ("idle-limit = 3650d", "idle-limit = 3651d"),
    ("enabled = no", "enabled = nope"),
    ("enabled = no", "enabled ="),
    ("enabled = no", "enabled no"),
    ("enabled = 'no'", "enabled = 'no"),
    ("enabled = 'no'", "enabled = 'no' yes"),
    ("enabled = no", "enable = no"),
    ("tpm-pcrs = 23", "tpm-pcrs = 24"),
    ("tpm = off", "tpm = of"),
    ("tpm = no", "tpm = yes"),
    ("print-store = /a", "print-store = a"),
    ("first-login = finger", "first-login = never"),
    ("list-keys = no", "list-keys = yes"),
    ("terminal-services = su", "terminal-services = doas"),
    ("login-services = a.b@c", "login-services = a/b"),
  ])
  func theErrorNamesTheInvalidLine(valid: String, invalid: String) throws {
    let firstFourLines = "# settings\r\n\r\nlist-keys = no\r\nfinger-only-services = doas\r\n"
    _ = try parse(firstFourLines + valid)

    let message = try errorMessage(for: firstFourLines + invalid)
    #expect(message.hasPrefix("/etc/fingerkey.conf, line 5: "))
  }

  @Test func theErrorForAnUnknownKeyNamesTheNearestAndIsPrintable() throws {
    let message = try errorMessage(for: "atempts\u{1B} = 3")
    #expect(message.contains("`attempts`"))
    #expect(!message.contains("\u{1B}"))
  }

  @Test(arguments: [
    // UTF-16
    Array("enabled = no".utf8).flatMap { [$0, 0] },
    // This byte never occurs in UTF-8.
    Array("reader = ".utf8) + [0xFF],
  ])
  func aFileThatIsNotUTF8IsRefused(bytes: [UInt8]) {
    #expect(throws: SettingsError.self) {
      try Settings(parsing: bytes)
    }
  }

  @Test func aListOfServicesReplacesThatModesDefaults() throws {
    let defaults = Settings()
    #expect(defaults.mode(of: "sudo") == .terminal)
    #expect(defaults.mode(of: "doas") == .terminal)
    #expect(defaults.mode(of: "su") == .terminal)
    #expect(defaults.mode(of: "polkit-1") == .polkit)
    #expect(defaults.mode(of: "swaylock") == .emptyPassword)
    #expect(defaults.mode(of: "sshd") == nil)

    let changed = try parse("terminal-services = SU, doas")
    #expect(changed.mode(of: "sudo") == nil)
    #expect(changed.mode(of: "doas") == .terminal)
    #expect(changed.mode(of: "su") == .terminal)
    #expect(changed.mode(of: "swaylock") == .emptyPassword)
    #expect(changed.mode(of: "sshd") == nil)
  }

  @Test(arguments: [
    // The released default, written out.
    ("finger-then-password-services = polkit-1 doas cinnamon-screensaver", "polkit-1", PromptMode.fingerThenPassword),
    ("finger-then-password-services = doas", "polkit-1", nil),
    ("finger-then-password-services = polkit-1", "doas", nil),
    ("finger-then-password-services =", "cinnamon-screensaver", nil),
    ("terminal-services = sudo", "doas", .fingerThenPassword),
    ("terminal-services = sudo", "su", nil),
    ("terminal-services = sudo", "polkit-1", .polkit),
    ("empty-password-services = swaylock", "cinnamon-screensaver", .fingerThenPassword),
  ])
  func aListThatWasWrittenForTheFirstReleaseTurnsTheSameServicesOnAndOff(
    file: String,
    service: String,
    mode: PromptMode?
  ) throws {
    #expect(try parse(file).mode(of: service) == mode)
  }

  @Test func anEmptyListForPolkitTurnsItOff() throws {
    #expect(try parse("polkit-services =").mode(of: "polkit-1") == nil)
  }

  @Test func onlyTheModesThatHoldUpThePasswordHaveTheShortTimeout() throws {
    let settings = try parse("short-timeout = 4s")
    let shortened = PromptMode.allCases.filter { settings.timeout(in: $0) == 4 }
    #expect(shortened == [.fingerThenPassword, .emptyPassword])
    #expect(settings.timeout(in: nil) == 30)
    #expect(try parse("timeout = 2s").timeout(in: .emptyPassword) == 2)
    #expect(try parse("timeout = 2min").timeout(in: .emptyPassword) == 10)
  }
}
