import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol

/// One entry of the audit trail. Its texts are safe to print.
public struct AuditEvent: Equatable, Sendable {
  /// When it happened, in seconds since 1970.
  public let time: Int
  /// What happened, such as `biometric_login_success`.
  public let name: String
  /// The program that asked, as the service identified it.
  public let program: String
  /// The program that has run `program`, where that is one of fingerkey's commands or a client of its SSH agent.
  public let startedBy: String?
  /// The kind of credential, if the event is about one that is neither an SSH key nor a passkey.
  public let kind: CredentialKind?
  /// The name of the SSH key, if the event is about one.
  public let sshKey: String?
  /// Whether the event is about passkeys.
  public let isAboutPasskeys: Bool
  /// The site, if the event is about the passkeys of one.
  public let site: String?
  /// What an SSH key or a passkey was asked to do, in English.
  public let request: String?
  /// The PAM service, if a PAM host asked.
  public let service: String?
  /// The app's id, if the event is about a token or a key.
  public let app: String?
  /// The name of a `Reason`, or `no-match` for a miss.
  public let reason: String?

  init(_ fields: BusDictionary) {
    let entry = AuditEntryPayload(fields)
    time = entry.time
    name = entry.event?.printable ?? ""
    program = entry.program?.printable ?? ""
    kind = entry.kind.flatMap(CredentialKind.init(rawValue:))
    startedBy = entry.startedBy?.printable
    request = entry.request?.printable
    service = entry.service?.printable
    let isAboutSSHKey = entry.kind == StoredKind.sshKey.rawValue
    sshKey = isAboutSSHKey ? entry.app?.printable : nil
    isAboutPasskeys = entry.kind == StoredKind.passkeys.rawValue
    site = isAboutPasskeys ? entry.app?.printable : nil
    app = isAboutSSHKey || isAboutPasskeys ? nil : entry.app?.printable
    reason = entry.reason?.printable
  }
}
