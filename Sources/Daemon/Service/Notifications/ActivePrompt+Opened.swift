import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySettings

extension ActivePrompt {
  /// What the system prompt is told about this prompt. It is nil if the desktop shows nothing.
  var openedPayload: OpenedPayload? {
    guard let style = desktopStyle else { return nil }
    var payload = OpenedPayload()
    payload.style = style
    payload.program = call.asker.program
    payload.isSandboxed = call.asker.sandbox != nil
    payload.startedBy = call.asker.startedBy
    payload.request = call.requestDescription
    payload.kind = request.id.kind
    payload.creates = request.purpose == .create
    payload.resumes = request.purpose == .trust
    payload.app = request.id.app?.name
    payload.service = call.declaration.service
    payload.reason = call.touchOptions.reason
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
