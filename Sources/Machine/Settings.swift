import FingerKeyCore
import Glibc
import Policy

/// Why the settings cannot be used. The finger is then off: a mistake must never fall back to a weaker default.
package struct SettingsError: Error, Equatable, Sendable {
  /// Such as "line 3: `attempts` must be a number from 1 to 20".
  package let problem: String

  package var message: String { "\(SettingsLine.path), \(problem)" }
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

  package var rules: Rules = Rules()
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
  package var printStore: String = "/var/lib/fprint"
  package var loginServices: [String] = ["login", "gdm-password", "gdm-fingerprint", "sddm", "lightdm", "greetd"]
  private var lines: [SettingsLine] = []

  package init() {}

  /// The defaults apply only if there is no file at all.
  package static func load(from path: String) throws(SettingsError) -> Settings {
    var status = stat()
    if lstat(path, &status) != 0, errno == ENOENT { return Settings() }
    let file: [UInt8]
    do { file = try File(path).read(limit: SettingsLine.sizeLimit).withBytes { Array($0) } } catch {
      throw SettingsError(problem: error.code == EFBIG ? "the file is over 64 KiB" : "cannot be read: \(error)")
    }
    return try Settings(parsing: file)
  }

  package init(parsing file: [UInt8]) throws(SettingsError) {
    guard !file.contains(0) else { throw SettingsError(problem: "line 1: the file is not UTF-8 text") }
    for line in SettingsLine.all(in: file) {
      if let problem = apply(line) { throw SettingsError(problem: "line \(line.number): \(problem)".printable) }
      lines.append(line)
    }
  }

  package func mode(of service: String) -> PromptMode? { PromptMode.of(service: Array(service.utf8), settings: lines) }

  /// The mode of the PAM service that a caller names.
  package func mode(of claims: HostClaims) -> PromptMode? { claims.service.flatMap { mode(of: $0.lowercased()) } }

  /// Returns what is wrong with the line, if anything.
  private mutating func apply(_ line: SettingsLine) -> String? {
    let name = String(decoding: line.key.prefix(40), as: UTF8.self)
    guard let bytes = line.value else { return "`\(name)` is not of the form `key = value`" }
    guard let key = Self.keys.first(where: { $0.name == name }) else {
      return "there is no setting `\(name)` (the nearest is `\(name.nearest(in: Self.keys.map(\.name)) ?? "")`)"
    }
    if let earlier = lines.first(where: { $0.key == line.key && $0.words != line.words }) {
      return "`\(name)` already has another value on line \(earlier.number)"
    }
    let modeKeys = PromptMode.allCases.map { Array($0.key.utf8) }
    let others = lines.filter { modeKeys.contains($0.key) && $0.key != line.key }
    if modeKeys.contains(line.key), let other = others.first(where: { !Set($0.words).isDisjoint(with: line.words) }) {
      return "a service here already has another mode on line \(other.number)"
    }
    guard let value = String(validating: bytes, as: UTF8.self), key.store(value, &self) else {
      return "`\(name)` must be \(key.expects)"
    }
    return nil
  }
}
