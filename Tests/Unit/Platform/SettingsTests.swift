import FingerKeyCore
import FingerKeyPlatform
import FingerKeyTestSupport
import Glibc
import Testing

struct SettingsTests {
  private func parse(_ text: String) throws(SettingsError) -> Settings { try Settings(parsing: Array(text.utf8)) }

  @Test func withNoFileTheDefaultsAreThoseOfTheManual() throws {
    let folder = try Folder()
    let settings = try Settings.load(from: folder["fingerkey.conf"])
    let rules = settings.rules
    #expect([rules.attempts, rules.lockoutAfter, rules.pause, settings.timeout] == [3, 9, 30, 30])
    #expect([rules.idleLimit, rules.tokenLifetime] == [7 * 86400, 30 * 86400])
    #expect(rules.isEnabled && !rules.allowsNetworkAccounts && !settings.requiresTPM && !settings.listsKeys)
    #expect(settings.firstLogin == .auto && settings.tpm == .auto && settings.tpmPCRs == [7])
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
    let rules = try parse(text).rules
    #expect(!rules.isEnabled && rules.lockoutAfter == 5 && rules.pause == 300)
  }

  @Test(arguments: ["yes", "true", "on", "YES", "'On'"])
  func yesHasSeveralNames(word: String) throws { #expect(try parse("require-tpm = \(word)").requiresTPM) }

  @Test func eachKeyReachesItsOwnSetting() throws {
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
      """)
    let rules = settings.rules
    #expect([rules.attempts, settings.timeout, rules.idleLimit, rules.tokenLifetime] == [2, 10, 172_800, 43200])
    #expect(settings.firstLogin == .password && rules.allowsNetworkAccounts && settings.listsKeys)
    #expect(settings.reader == "Goodix #2" && settings.dockedReaders == ["Digital Persona", "Eikon"])
    #expect(settings.tpm == .tcti("swtpm:path=/run/Sock") && settings.tpmPCRs == [0, 7])
    #expect(settings.printStore == "/srv/Prints")
  }

  @Test(arguments: [
    ("attempts = 1", "attempts = 0"), ("attempts = 20", "attempts = 21"), ("attempts = 3", "attempts = three"),
    ("lockout-after = 1", "lockout-after = -1"), ("lockout-after = 100", "lockout-after = 101"),
    ("pause = 1s", "pause = 0s"), ("pause = 30s", "pause = 30"), ("timeout = 120s", "timeout = 121s"),
    ("idle-limit = 3650d", "idle-limit = 3651d"), ("enabled = no", "enabled = nope"), ("enabled = no", "enabled ="),
    ("enabled = no", "enabled no"), ("enabled = 'no'", "enabled = 'no"), ("enabled = 'no'", "enabled = 'no' yes"),
    ("enabled = no", "enable = no"), ("tpm-pcrs = 23", "tpm-pcrs = 24"), ("tpm = off", "tpm = of"),
    ("print-store = /a", "print-store = a"), ("first-login = finger", "first-login = never"),
    ("list-keys = no", "list-keys = yes"), ("terminal-services = su", "terminal-services = doas"),
  ])
  func aBadLineIsNamed(good: String, bad: String) throws {
    let start = "# settings\r\n\r\nlist-keys = no\r\nfinger-only-services = doas\r\n"
    _ = try parse(start + good)
    let error = #expect(throws: SettingsError.self) { try parse(start + bad) }
    #expect(error?.message.hasPrefix("/etc/fingerkey.conf, line 5: ") == true)
  }

  @Test func anUnknownKeyNamesTheNearestAndStaysText() {
    let error = #expect(throws: SettingsError.self) { try parse("atempts\u{1B} = 3") }
    #expect(error?.problem.contains("`attempts`") == true && error?.problem.contains("\u{1B}") == false)
  }

  @Test(arguments: [Array("enabled = no".utf8).flatMap { [$0, 0] }, Array("reader = ".utf8) + [0xFF]])
  func aFileThatIsNotUTF8IsRefused(bytes: [UInt8]) {
    #expect(throws: SettingsError.self) { try Settings(parsing: bytes) }
  }

  @Test func aListOfServicesReplacesThatModesDefaults() throws {
    let services = ["sudo", "doas", "su", "swaylock", "sshd"]
    #expect(services.map(Settings().mode) == [.terminal, .fingerThenPassword, nil, .emptyPassword, nil])
    let changed = try parse("terminal-services = SU, doas")
    #expect(services.map(changed.mode) == [nil, .terminal, .terminal, .emptyPassword, nil])
  }

  @Test func theFileMayHave64KiB() throws {
    let (folder, line) = (try Folder(), Array("attempts = 1\n#".utf8))
    try folder.write(line + repeatElement(32, count: 65536 - line.count), to: "full")
    try folder.write(line + repeatElement(32, count: 65537 - line.count), to: "over")
    #expect(try Settings.load(from: folder["full"]).rules.attempts == 1)
    #expect(throws: SettingsError.self) { try Settings.load(from: folder["over"]) }
  }

  @Test func aFileThatCannotBeReadIsNotTakenForAMissingOne() throws {
    let folder = try Folder()
    try folder.write("attempts = 1".utf8, to: "real")
    try #require(symlink("real", folder["link"]) == 0 && mkfifo(folder["pipe"], 0o600) == 0)
    #expect(try Settings.load(from: folder["link"]).rules.attempts == 1)
    try folder.remove("real")
    for name in ["link", "pipe", "."] { #expect(throws: SettingsError.self) { try Settings.load(from: folder[name]) } }
  }
}

extension SettingsError {
  /// The message without the name of the file.
  fileprivate var problem: String { String(message.dropFirst("/etc/fingerkey.conf, ".count)) }
}
