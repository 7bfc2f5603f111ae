import FingerKeyCore
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeySettings
import FingerKeySystem
import Glibc

/// The contents of `/etc/fingerkey.conf`. Times are in seconds.
package struct Settings: Sendable {
  /// What opens the first login after a boot or a logout.
  package enum SSHApproval: String, Sendable {
    /// One touch covers a shell job.
    case job
    case each
  }

  package enum FirstLogin: String, Sendable {
    /// The password is needed only if there is a keyring or an encrypted home to unlock.
    case auto
    case password
    case finger
  }

  package enum TPMChoice: Equatable, Sendable {
    case auto
    case off
    /// A TCTI string, which tells the TPM library how to reach the TPM.
    case tcti(String)
  }

  /// The TPM register that measures the state of Secure Boot.
  private static let secureBootPCR: Int = 7
  /// An error message shows at most this many bytes of a key.
  private static let longestShownKey: Int = 40

  package var policy: PolicySettings = PolicySettings()
  /// How long a prompt waits for a finger.
  package var timeout: Int = 30
  /// How long a prompt waits for a finger if its host takes no password meanwhile.
  package var shortTimeout: Int = 10
  package var firstLogin: FirstLogin = .auto
  package var sshApproval: SSHApproval = .job
  /// A part of the preferred reader's name.
  package var reader: String?
  /// Parts of the names of the readers that can be reached while the lid is closed.
  package var dockedReaders: [String] = []
  package var tpm: TPMChoice = .auto
  /// The TPM registers that new secrets are sealed to.
  package var tpmPCRs: [Int] = [Settings.secureBootPCR]
  package var requiresTPM: Bool = false
  package var listsKeys: Bool = false
  package var printStore: String = SettingsLine.defaultPrintStore
  package var loginServices: [String] = PAMHost.defaultLoginServices
  /// The lines that have been applied.
  private var lines: [SettingsLine] = []

  /// Creates the default settings.
  package init() {}

  /// Parses a settings file.
  ///
  /// - Throws: The first mistake in the file.
  package init(parsing file: [UInt8]) throws(SettingsError) {
    // Zero bytes are typical of UTF-16 and of binary files.
    if file.contains(0) {
      throw SettingsError(detail: SettingsMessage.notText)
    }
    for line in SettingsLine.all(in: file) {
      try apply(line)
    }
  }

  /// Reads a settings file. The defaults apply only if nothing at all exists at `path`.
  package static func load(from path: String) throws(SettingsError) -> Settings {
    // `lstat` finds a broken symbolic link, which must be an error and not a missing file.
    var status = stat()
    if lstat(path, &status) != 0 {
      if errno == ENOENT { return Settings() }
    }
    return try Settings(parsing: contents(of: path))
  }

  /// The mode of a PAM service, whose name must be in lower case.
  package func mode(of service: String) -> PromptMode? {
    PromptMode.of(service: Array(service.utf8), settings: lines)
  }

  /// The mode of the PAM service that a caller names, in any letter case.
  package func mode(of declaration: HostDeclaration) -> PromptMode? {
    guard let service = declaration.service else { return nil }
    return mode(of: service.lowercased())
  }

  /// Whether a caller's PAM service has its mode only because `fingerkey setup` has adopted it.
  package func isAdopted(_ declaration: HostDeclaration) -> Bool {
    guard let service = declaration.service?.lowercased(), let mode = mode(of: service) else { return false }
    let ownLines = lines.filter { !mode.isAdopted(by: $0) }
    return PromptMode.of(service: Array(service.utf8), settings: ownLines) == nil
  }

  /// How long a prompt waits for a finger in a mode. The mode is nil for a caller that is not a PAM host.
  package func timeout(in mode: PromptMode?) -> Int {
    switch mode {
    case .fingerThenPassword, .emptyPassword: min(shortTimeout, timeout)
    case .terminal, .polkit, .fingerOnly, nil: timeout
    }
  }

  private static func contents(of path: String) throws(SettingsError) -> [UInt8] {
    do {
      let contents = try File(path).read(limit: SettingsLine.sizeLimit)
      return contents.withBytes { Array($0) }
    } catch {
      if error.code == EFBIG {
        throw SettingsError(detail: SettingsMessage.fileTooLarge)
      }
      let message = SettingsMessage.fileUnreadable(error: error.description)
      throw SettingsError(detail: message)
    }
  }

  // MARK: One line

  /// Checks a line and stores its value.
  private mutating func apply(_ line: SettingsLine) throws(SettingsError) {
    let nameBytes = line.key.prefix(Self.longestShownKey)
    let name = String(decoding: nameBytes, as: UTF8.self)

    guard let valueBytes = line.value else {
      let message = SettingsMessage.notKeyAndValue(line: line.number, text: name)
      throw SettingsError(detail: message)
    }
    let key = try Self.key(named: name, onLine: line.number)

    if let earlier = lineWithAnotherValue(than: line) {
      let message = SettingsMessage.conflictingValue(
        line: line.number,
        key: name,
        earlier: earlier.number
      )
      throw SettingsError(detail: message)
    }
    if let earlier = lineWithAnotherMode(than: line) {
      let message = SettingsMessage.conflictingMode(
        line: line.number,
        earlier: earlier.number
      )
      throw SettingsError(detail: message)
    }

    guard let value = String(validating: valueBytes, as: UTF8.self) else {
      throw key.invalidValueError(onLine: line.number)
    }
    guard key.store(value, &self) else {
      throw key.invalidValueError(onLine: line.number)
    }
    lines.append(line)
  }

  private static func key(
    named name: String,
    onLine number: Int
  ) throws(SettingsError) -> SettingsKey {
    for key in keys where key.name == name {
      return key
    }
    let nearest = name.nearest(in: keys.map(\.name))
    let message = SettingsMessage.unknownKey(
      line: number,
      key: name,
      nearest: nearest ?? ""
    )
    throw SettingsError(detail: message)
  }

  /// Finds an earlier line that gives the same key a different value. Repeating a value is allowed.
  private func lineWithAnotherValue(than line: SettingsLine) -> SettingsLine? {
    for earlier in lines where earlier.key == line.key {
      if earlier.words != line.words { return earlier }
    }
    return nil
  }

  /// Finds an earlier line that lists one of this line's PAM services under a different mode.
  private func lineWithAnotherMode(than line: SettingsLine) -> SettingsLine? {
    guard Self.listsServicesOfMode(line) else { return nil }

    let services = Set(line.words)
    for earlier in lines where earlier.key != line.key {
      guard Self.listsServicesOfMode(earlier) else { continue }
      if !services.isDisjoint(with: earlier.words) { return earlier }
    }
    return nil
  }

  private static func listsServicesOfMode(_ line: SettingsLine) -> Bool {
    PromptMode.allCases.contains { line.key.elementsEqual($0.key.utf8) }
  }
}
