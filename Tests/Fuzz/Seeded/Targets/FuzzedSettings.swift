import FingerKeyCore
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeySettings

/// A settings file gives values in their ranges, or an error that names the line.
/// No input hides a setting that follows it.
enum FuzzedSettings: FuzzedParser {
  static var seeds: [String] {
    let wholeFile = """
      \u{FEFF}[x]\r
      Enabled = 'no' # c\r
      pause=5\u{A0}min
      attempts = 2
      tpm-pcrs = 0,7
      terminal-services = su sudo

      """
    let singleLines = Settings.keys.map { "\($0.name) = 1" }
    return [wholeFile] + singleLines
  }

  static func invariantHolds(for input: [UInt8]) -> Bool {
    guard isInRangeOrExplained(input) else { return false }
    return laterSettingIsRead(after: input)
  }

  private static func isInRangeOrExplained(_ input: [UInt8]) -> Bool {
    do {
      let settings = try Settings(parsing: input)
      _ = settings.mode(of: "sudo")
      return isInRange(settings)
    } catch {
      let withoutFileName = String(error.message.dropFirst("/etc/fingerkey.conf, ".count))
      guard withoutFileName.utf8.starts(with: "line ".utf8) else { return false }
      return hasNoControlCharacter(withoutFileName)
    }
  }

  private static func isInRange(_ settings: Settings) -> Bool {
    let policy = settings.policy
    guard (1...20).contains(policy.attempts) else { return false }
    guard (1...120).contains(settings.timeout) else { return false }
    guard policy.lockoutAfter > 0 else { return false }
    guard policy.pause > 0 else { return false }
    guard policy.idleLimit > 0 else { return false }
    guard policy.tokenLifetime > 0 else { return false }
    guard settings.tpmPCRs.allSatisfy((0...23).contains) else { return false }
    return settings.printStore.utf8.first == UInt8(ascii: "/")
  }

  private static func laterSettingIsRead(after input: [UInt8]) -> Bool {
    let lines = SettingsLine.all(in: input + "\nenabled = no".utf8)
    guard let last = lines.last else { return false }
    guard last.key == Array("enabled".utf8) else { return false }
    return last.value == Array("no".utf8)
  }
}
