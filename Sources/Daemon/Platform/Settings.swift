import FingerKeyCore
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeySettings
import FingerKeySystem
import Glibc

/// Why the settings cannot be used. The finger is then off: a mistake must never fall back to a weaker default.
package struct SettingsError: Error, Equatable, Sendable {
  package let detail: Message

  package var message: String { detail.text }
}

/// `/etc/fingerkey.conf`. Times are in seconds.
package struct Settings: Sendable {
  package enum FirstLogin: String, Sendable {
    case auto, password, finger
  }

  package enum TPMChoice: Equatable, Sendable {
    case auto, off
    case tcti(String)
  }

  package var rules: PolicySettings = PolicySettings()
  package var timeout: Int = 30
  package var firstLogin: FirstLogin = .auto
  /// Part of the preferred reader's name.
  package var reader: String?
  /// Parts of the names of readers that can be reached with the lid closed.
  package var dockedReaders: [String] = []
  package var tpm: TPMChoice = .auto
  package var tpmPCRs: [Int] = [7]
  package var requiresTPM: Bool = false
  package var listsKeys: Bool = false
  package var printStore: String = SettingsLine.defaultPrintStore
  package var loginServices: [String] = PAMHost.defaultLoginServices
  private var lines: [SettingsLine] = []

  package init() {}

  /// The defaults apply only if there is no file at all.
  package static func load(from path: String) throws(SettingsError) -> Settings {
    var status = stat()
    if lstat(path, &status) != 0, errno == ENOENT { return Settings() }
    let file: [UInt8]
    do { file = try File(path).read(limit: SettingsLine.sizeLimit).withBytes { Array($0) } } catch {
      throw SettingsError(
        detail: error.code == EFBIG
          ? SettingsMessage.fileTooLarge : SettingsMessage.fileUnreadable(error: error.description))
    }
    return try Settings(parsing: file)
  }

  package init(parsing file: [UInt8]) throws(SettingsError) {
    guard !file.contains(0) else { throw SettingsError(detail: SettingsMessage.notText) }
    for line in SettingsLine.all(in: file) {
      if let problem = apply(line) { throw SettingsError(detail: problem) }
      lines.append(line)
    }
  }

  package func mode(of service: String) -> PromptMode? { PromptMode.of(service: Array(service.utf8), settings: lines) }

  /// The mode of the PAM service that a caller names.
  package func mode(of claims: PAMCallerClaims) -> PromptMode? { claims.service.flatMap { mode(of: $0.lowercased()) } }

  /// Returns what is wrong with the line, if anything.
  private mutating func apply(_ line: SettingsLine) -> Message? {
    let name = String(decoding: line.key.prefix(40), as: UTF8.self)
    guard let bytes = line.value else { return SettingsMessage.notKeyAndValue(line: line.number, text: name) }
    guard let key = Self.keys.first(where: { $0.name == name }) else {
      return SettingsMessage.unknownKey(
        line: line.number, key: name, nearest: name.nearest(in: Self.keys.map(\.name)) ?? "")
    }
    if let earlier = lines.first(where: { $0.key == line.key && $0.words != line.words }) {
      return SettingsMessage.conflictingValue(line: line.number, key: name, earlier: earlier.number)
    }
    let modeKeys = PromptMode.allCases.map { Array($0.key.utf8) }
    let others = lines.filter { modeKeys.contains($0.key) && $0.key != line.key }
    if modeKeys.contains(line.key), let other = others.first(where: { !Set($0.words).isDisjoint(with: line.words) }) {
      return SettingsMessage.conflictingMode(line: line.number, earlier: other.number)
    }
    guard let value = String(validating: bytes, as: UTF8.self), key.store(value, &self) else {
      return key.expects(line.number, name)
    }
    return nil
  }
}
