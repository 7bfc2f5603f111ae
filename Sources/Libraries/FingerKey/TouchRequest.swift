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
  /// The executable that has run `program`, where that is one of fingerkey's commands or a client of its agent.
  package let startedBy: String?
  /// What an SSH key or a passkey is to do, in whole sentences that name the program too.
  package let request: String?
  /// Whether `request` says that it comes from another machine.
  package let isForwarded: Bool
  package let kind: CredentialKind?
  /// The same, for the kinds that apps cannot know too.
  package let storedKind: StoredKind?
  /// Whether the credential is being created, as opposed to used.
  package let creates: Bool
  /// Whether the touch resumes the suspended credentials, and does nothing else.
  package let resumes: Bool
  /// What is to be done with passkeys. `app` is then the site, if there is one.
  package let passkeyOperation: PasskeyOperation?
  /// Whether the request waits for the account password, and not for a touch.
  package let asksPassword: Bool
  /// Why the finger cannot be used then. It is nil if the user has chosen the password.
  package let cause: Refusal?
  /// The app, the service and the reason are the caller's own words.
  package let app: String?
  package let service: String?
  package let reason: String?

  package init(_ fields: BusDictionary) {
    let payload = OpenedPayload(fields)
    isInTerminal = payload.style == .notification
    program = payload.program.printable
    isSandboxed = payload.isSandboxed
    startedBy = payload.startedBy?.printable
    request = payload.request?.text
    let sentences = payload.request?.messages ?? []
    isForwarded = sentences.contains { $0.id == SSHKeyMessage.isForwarded.id }
    kind = payload.kind?.publicKind
    storedKind = payload.kind
    creates = payload.creates
    resumes = payload.resumes
    passkeyOperation = payload.passkeyOperation
    asksPassword = payload.asksPassword
    cause = payload.cause
    app = payload.app?.printable
    service = payload.service?.printable
    reason = payload.reason?.printable
  }
}
