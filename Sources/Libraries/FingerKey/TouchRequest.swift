import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol

/// Who asks for a touch, and what for. Its texts are safe to print.
package struct TouchRequest: Equatable, Sendable {
  /// Whether a terminal has the prompt itself, so that the desktop only mentions it.
  package let isInTerminal: Bool
  /// An executable's path or a Flatpak id. The service found this out itself.
  package let program: String
  package let isSandboxed: Bool
  package let kind: CredentialKind?
  /// Whether the credential is being created, as opposed to used.
  package let creates: Bool
  /// The app, the service and the reason are the caller's own words.
  package let app: String?
  package let service: String?
  package let reason: String?

  package init(_ fields: BusDictionary) {
    let payload = OpenedPayload(fields)
    isInTerminal = payload.style == .notification
    program = payload.program.printable
    isSandboxed = payload.isSandboxed
    kind = payload.kind?.publicKind
    creates = payload.creates
    app = payload.app?.printable
    service = payload.service?.printable
    reason = payload.reason?.printable
  }
}
