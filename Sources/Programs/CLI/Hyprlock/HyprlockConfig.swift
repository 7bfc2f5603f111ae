import FingerKeyCore

/// What hyprlock's configuration says about authentication.
struct HyprlockConfig {
  static let pathOption = LockerArguments.LockerOption(letter: "c", name: "config")

  /// Each option has two names: that of hyprlock 0.6 and later, and the older one.
  private static let fingerprintOptions: [String] = ["auth:fingerprint:enabled", "general:enable_fingerprint"]
  private static let pamServiceOptions: [String] = ["auth:pam:module", "general:pam_module"]
  private static let wordsForOn: [String] = ["true", "on", "yes"]
  private static let wordsForOff: [String] = ["false", "off", "no"]

  private let settings: [HyprlangReader.HyprlangSetting]

  /// Reads the file, and every file that it names with `source`.
  init(path: String, folders: ConfigFolders) throws(Refusal) {
    var reader = HyprlangReader(options: Self.fingerprintOptions + Self.pamServiceOptions, folders: folders)
    try reader.read(path)
    settings = reader.settings
  }

  /// The line that makes hyprlock use fprintd itself, if one does.
  var ownFingerprintSetting: HyprlangReader.HyprlangSetting? {
    for option in Self.fingerprintOptions {
      // hyprlock skips a line whose value it does not understand.
      let last = settings.last { $0.option == option && Self.isOn($0.value) != nil }
      guard let last, let isOn = Self.isOn(last.value) else { continue }
      if isOn { return last }
    }
    return nil
  }

  /// The PAM service that hyprlock is told to use in place of its own.
  var pamService: String? {
    for option in Self.pamServiceOptions {
      if let last = settings.last(where: { $0.option == option }) { return last.value }
    }
    return nil
  }

  /// hyprlang looks only at how a word begins, and takes any number but zero for on.
  private static func isOn(_ value: String) -> Bool? {
    if wordsForOn.contains(where: value.hasPrefix) { return true }
    if wordsForOff.contains(where: value.hasPrefix) { return false }
    // An expression is not calculated here, and may well give a number other than zero.
    if value.hasPrefix("{{") { return true }
    let number = value.hasPrefix("0x") ? Int(value.dropFirst(2), radix: 16) : Int(value)
    guard let number else { return nil }
    return number != 0
  }
}
