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
  /// The kind of credential, if the event is about one.
  public let kind: CredentialKind?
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
    service = entry.service?.printable
    app = entry.app?.printable
    reason = entry.reason?.printable
  }
}
