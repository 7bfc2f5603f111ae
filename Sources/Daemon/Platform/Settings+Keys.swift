import FingerKeySettings

extension Settings {
  /// Every setting that the file may contain.
  package static let keys: [SettingsKey] = storedKeys + modeKeys

  private static let longestPause: Int = TimeSpan.day
  /// A reader that waits for three minutes reports that it has overheated.
  private static let longestTimeout: Int = 2 * TimeSpan.minute
  private static let longestLifetime: Int = 3650 * TimeSpan.day

  private static let storedKeys: [SettingsKey] = [
    SettingsKey("enabled", \.policy.isEnabled, .yesOrNo),
    SettingsKey("attempts", \.policy.attempts, .number(in: 1...20)),
    SettingsKey("lockout-after", \.policy.lockoutAfter, .number(in: 1...100)),
    SettingsKey("pause", \.policy.pause, .time(upTo: longestPause)),
    SettingsKey("timeout", \.timeout, .time(upTo: longestTimeout)),
    SettingsKey("short-timeout", \.shortTimeout, .time(upTo: longestTimeout)),
    SettingsKey("idle-limit", \.policy.idleLimit, .time(upTo: longestLifetime)),
    SettingsKey("token-lifetime", \.policy.tokenLifetime, .time(upTo: longestLifetime)),
    SettingsKey("first-login", \.firstLogin, .firstLoginChoice),
    SettingsKey("ssh-approval", \.sshApproval, .approvalChoice),
    SettingsKey("reader", \.reader, .readerName),
    SettingsKey("docked-readers", \.dockedReaders, .readerNames),
    SettingsKey("tpm", \.tpm, .tpmChoice),
    SettingsKey("tpm-pcrs", \.tpmPCRs, .pcrNumbers),
    SettingsKey("require-tpm", \.requiresTPM, .yesOrNo),
    SettingsKey("network-accounts", \.policy.allowsNetworkAccounts, .yesOrNo),
    SettingsKey("list-keys", \.listsKeys, .yesOrNo),
    SettingsKey(SettingsLine.printStoreKey, \.printStore, .absolutePath),
    SettingsKey("login-services", \.loginServices, .serviceNames),
  ]

  /// `PromptMode` reads these from the lines themselves, as it does in the PAM module.
  private static var modeKeys: [SettingsKey] {
    let names = PromptMode.allCases.map(\.key) + PromptMode.allCases.compactMap(\.adoptedKey)
    return names.map { SettingsKey($0, onlyChecking: .serviceNames) }
  }
}
