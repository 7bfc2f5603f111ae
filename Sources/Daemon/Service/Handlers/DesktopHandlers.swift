import FingerKeyCore
import FingerKeyProtocol
import FingerKeySystem

/// The methods for programs on the desktop: `Subscribe`, `Dismiss` and `GivePassword`.
@EventLoop
struct DesktopHandlers {
  let subscribers: DesktopSubscribers
  let notifier: PromptNotifier
  let questions: PasswordQuestions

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
    // The system prompt gives up a question by itself when it has a scan to show. The user has cancelled nothing then.
    let reason: Reason = notifier.isShowingPrompt ? .busy : .cancelled
    questions.dismiss(arguments.promptID, shownBy: call.sender, as: reason)
    call.answer()
  }

  func givePassword(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = try GivePasswordArguments(call.arguments)
    try await questions.answer(arguments.promptID, with: arguments.password, from: call)
    call.answer()
  }
}
