import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySettings

extension ActivePrompt {
  /// What the system prompt is told about this prompt. It is nil if the desktop shows nothing.
  var openedPayload: OpenedPayload? {
    guard let style = desktopStyle else { return nil }
    var payload = call.openedPayload(for: request)
    payload.style = style
    return payload
  }

  private var desktopStyle: OpenedPayload.StyleValue? {
    // There is no touch to ask for.
    guard request.needsTouch else { return nil }
    switch mode {
    // Lock screens and greeters show their own prompt.
    case .fingerOnly, .emptyPassword: return nil
    // The terminal or polkit's agent has the prompt, and a dialog of ours would cover it.
    case .terminal, .polkit: return .notification
    case .fingerThenPassword, nil: return .dialog
    }
  }
}

extension IdentifiedCall {
  /// Who asks, and what for.
  func openedPayload(for request: AccessRequest) -> OpenedPayload {
    var payload = OpenedPayload()
    payload.program = asker.program
    payload.isSandboxed = asker.sandbox != nil
    payload.startedBy = asker.startedBy
    payload.request = requestDescription
    payload.kind = request.id.kind
    payload.creates = request.purpose == .create || passkeyOperation == .create
    payload.resumes = request.purpose == .trust
    payload.passkeyOperation = passkeyOperation
    payload.app = request.id.app?.name ?? passkeySite
    payload.service = declaration.service
    payload.reason = touchOptions.reason
    return payload
  }
}
