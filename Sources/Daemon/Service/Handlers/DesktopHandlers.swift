import FingerKeyCore
import FingerKeyProtocol
import FingerKeySystem

/// The methods for programs on the desktop: `Subscribe` and `Dismiss`.
@EventLoop
struct DesktopHandlers {
  let subscribers: DesktopSubscribers
  let notifier: PromptNotifier

  func subscribe(_ call: IdentifiedCall) {
    let arguments = SubscribeArguments(call.arguments)
    subscribers.add(call, showsPrompts: arguments.showsPrompts)
    call.answer()
    notifier.updateNewViewers()
  }

  /// The system prompt can only end a request. It cannot approve one.
  func dismiss(_ call: IdentifiedCall) throws(Refusal) {
    let arguments = try DismissArguments(call.arguments)
    let prompt = notifier.prompt(withPromptID: arguments.promptID, shownBy: call.sender)
    prompt?.call.interrupt(Refusal(arguments.reason))
    call.answer()
  }
}
