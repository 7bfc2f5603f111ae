import FingerKeyCore
import FingerKeyDBus

/// The event `opened`: who asks for a touch, and what for.
package struct OpenedPayload: EventPayload, Equatable {
  package enum StyleValue: String, CaseIterable, Sendable {
    case dialog
    /// A terminal has the prompt itself, so the desktop only mentions it.
    case notification
  }

  package var style: StyleValue = .dialog
  /// An executable's path or a Flatpak id. The service found this out itself.
  package var program: String = ""
  package var isSandboxed: Bool = false
  /// The executable that has run `program`, where that is one of fingerkey's commands or a client of its agent.
  package var startedBy: String?
  /// What is to be signed, in whole sentences that name the program too.
  package var request: WireText?
  package var kind: StoredKind?
  /// Whether the credential is being created, as opposed to used.
  package var creates: Bool = false
  /// Whether the touch is that of `Trust`, which resumes what is suspended.
  package var resumes: Bool = false
  /// What is to be done with passkeys. `app` is then the site, if there is one.
  package var passkeyOperation: PasskeyOperation?
  /// Whether the request waits for `GivePassword`, and not for a touch.
  package var asksPassword: Bool = false
  /// Why the finger cannot be used then. It is nil if the user has chosen the password.
  package var cause: Refusal?
  /// The app, the service and the reason are the caller's own words.
  package var app: String?
  package var service: String?
  package var reason: String?

  package init() {}

  package init(_ fields: BusDictionary) {
    style = fields.named(.style) ?? .dialog
    program = fields[.program]?.string ?? ""
    isSandboxed = fields[.sandboxed]?.bool ?? false
    startedBy = fields[.startedBy]?.string
    request = fields.text(.request)
    kind = fields.kindName.flatMap(StoredKind.init(rawValue:))
    creates = fields[.creates]?.bool ?? false
    resumes = fields[.resumes]?.bool ?? false
    passkeyOperation = fields.named(.operation)
    asksPassword = fields[.asksPassword]?.bool ?? false
    cause = fields.refusal(reasonKey: .cause)
    app = fields[.app]?.string
    service = fields[.service]?.string
    reason = fields[.reason]?.string
  }

  package var event: EventName { .opened }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.style] = .name(style)
    fields[.program] = .string(program)
    fields[.sandboxed] = .bool(isSandboxed)
    fields[.startedBy] = startedBy.map(BusValue.string)
    fields.setText(request, .request)
    fields.kindName = kind?.rawValue
    fields[.creates] = .bool(creates)
    fields[.resumes] = resumes ? .bool(true) : nil
    fields[.operation] = passkeyOperation.map(BusValue.name)
    fields[.asksPassword] = asksPassword ? .bool(true) : nil
    fields.setRefusal(cause, reasonKey: .cause)
    fields[.app] = app.map(BusValue.string)
    fields[.service] = service.map(BusValue.string)
    fields[.reason] = reason.map(BusValue.string)
    return fields
  }
}
