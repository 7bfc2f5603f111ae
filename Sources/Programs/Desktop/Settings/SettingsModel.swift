import FingerKey
import FingerKeyPAMConfiguration
import FingerKeyProtocol
import Fprint

/// Everything that the window shows, as it was at one moment.
struct SettingsModel: Sendable {
  /// Whether PAM uses the module.
  let isSetUp: Bool
  let status: Status
  let credentials: [Credential]
  let sshKeys: [SSHKey]
  let passkeyStatus: PasskeyStatus
  let passkeys: [Passkey]
  /// The prints on each reader. The reader with the most prints comes first.
  let prints: [ReaderPrints]

  /// Reads the current state from PAM's files, the service and fprintd.
  static func load() async throws(Refusal) -> SettingsModel {
    let isSetUp = Installation.isSetUp
    let status = try await Client().status()
    let credentials = try await Client().credentials()
    let sshKeys = try await Client().sshKeys()
    let passkeyStatus = try await Client().passkeyStatus()
    let passkeys = passkeyStatus.count > 0 ? try await Client().passkeys() : []
    var prints: [ReaderPrints] = []
    // While fprintd or polkitd is frozen, these calls would only time out.
    if status.frozen == nil {
      prints = await loadPrints()
    }
    return SettingsModel(
      isSetUp: isSetUp,
      status: status,
      credentials: credentials,
      sshKeys: sshKeys,
      passkeyStatus: passkeyStatus,
      passkeys: passkeys,
      prints: prints)
  }

  /// Asks fprintd, because the service may be unable to read the print store.
  private static func loadPrints() async -> [ReaderPrints] {
    guard let readers = try? await Fprintd().readers() else {
      return []
    }
    var allPrints: [ReaderPrints] = []
    for reader in readers {
      let prints = try? await Fprintd().prints(on: reader)
      allPrints.append(prints ?? ReaderPrints(reader: reader))
    }
    return allPrints.sorted { $0.count > $1.count }
  }

  /// The fingers that are enrolled on any reader.
  var fingers: [Finger] {
    Set(prints.flatMap(\.fingers)).sorted()
  }

  /// The names of the prints that are none of the ten fingers.
  var otherPrintNames: [String] {
    Set(prints.flatMap(\.otherNames)).sorted()
  }

  var canAddFinger: Bool {
    prints.contains { $0.fingers.count < Finger.allCases.count }
  }

  var lastingCredentials: [LastingCredential] {
    LastingCredential.all(among: credentials, and: sshKeys, passkeys: passkeyStatus)
  }

  func credentials(of kind: CredentialKind) -> [Credential] {
    credentials.filter { $0.kind == kind }
  }

  /// Returns when the finger was enrolled, in seconds since 1970, if the service knows.
  func enrollmentTime(of finger: Finger) -> Int? {
    let entry = status.fingers.first { $0.finger == finger }
    return entry?.enrolled
  }
}
