import FingerKeyMessages

extension Finding {
  /// Reports hyprlock's own fingerprint option, which goes to fprintd directly and so skips every rule of sign-in.
  static func aboutHyprlock(in folders: ConfigFolders) -> [Finding] {
    guard let path = folders.hyprlockConfig else { return [] }
    do {
      guard let setting = try HyprlockConfig(path: path, folders: folders).ownFingerprintSetting else { return [] }
      let message = LockerMessage.usesOwnFingerprint(
        option: setting.option,
        path: setting.path,
        line: setting.lineNumber)
      return [.problem("hyprlock-fingerprint", message, fix: LockerMessage.turnOwnFingerprintOff)]
    } catch {
      let fix = LockerMessage.checkConfigYourself.text
      return [Finding(level: .warning, code: "hyprlock-unreadable", message: error.message, fix: fix)]
    }
  }
}
