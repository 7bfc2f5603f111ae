import FingerKeyCore
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault
import Fprint

/// Sends a prompt's events to its caller, and to the programs that draw it on the user's desktop.
///
/// A viewer is the bus connection of such a program, usually `fingerkey-prompt`. Nothing here can approve a request.
@EventLoop
final class PromptNotifier {
  /// The one prompt that the desktop shows.
  private struct DisplayedPrompt {
    let prompt: ActivePrompt
    let id: UInt64
    let opened: OpenedPayload
    var viewers: [String] = []
    var latestProgress: ProgressPayload?

    var isDialog: Bool { opened.style == .dialog }
  }

  /// A refusal that the password would clear, and that no viewer has received. A request that starts
  /// the service is refused before any viewer can subscribe.
  private struct UndeliveredRefusal {
    let owner: Owner
    let settings: Settings
    let id: UInt64
    let opened: OpenedPayload
    let closed: ClosedPayload
    let deadline: Duration
  }

  /// How long an undelivered refusal waits for a viewer.
  private static let deliveryTimeout: Duration = .seconds(2)
  /// An id is never zero, and also fits a signed integer.
  static let promptIDs: ClosedRange<UInt64> = 1...UInt64(Int64.max)

  private let bus: Bus
  private let subscribers: DesktopSubscribers
  private var displayed: DisplayedPrompt?
  private var undelivered: UndeliveredRefusal?

  init(bus: Bus, subscribers: DesktopSubscribers) {
    self.bus = bus
    self.subscribers = subscribers
  }

  // MARK: The events of a prompt

  func reportAccepted(_ prompt: ActivePrompt, isEnabled: Bool, skipsPasswordReport: Bool) {
    var payload = AcceptedPayload(
      timeout: prompt.timeoutSeconds,
      isEnabled: isEnabled,
      skipsPasswordReport: skipsPasswordReport)
    payload.keepsListening = prompt.keepsListening
    payload.isAtGreeter = prompt.isAtGreeter
    bus.emitProgress(payload, to: prompt.call.sender)
  }

  /// Keeps the caller from giving up on a call that takes long.
  func reportStillWorking(on call: IdentifiedCall) {
    bus.emitProgress(AcceptedPayload(timeout: 0, isEnabled: true, skipsPasswordReport: false), to: call.sender)
  }

  /// Puts the prompt on the desktop, unless its caller shows its own.
  func open(_ prompt: ActivePrompt) {
    undelivered = nil
    displayed = prompt.openedPayload.map { opened in
      DisplayedPrompt(prompt: prompt, id: .random(in: Self.promptIDs), opened: opened)
    }
    updateNewViewers()
  }

  func report(
    _ progress: VerifyProgress,
    of prompt: ActivePrompt,
    on reader: Reader,
    triesLeft: Int
  ) {
    switch progress {
    case .retry(let hint):
      send(.retry(hint: hint.detail), of: prompt)
    case .waiting(let finger):
      let payload = ProgressPayload.waiting(
        on: reader.name,
        isSwipe: reader.isSwipe,
        for: finger,
        triesLeft: triesLeft)
      send(payload, of: prompt)
    }
  }

  func reportMiss(of prompt: ActivePrompt, triesLeft: Int) {
    send(.miss(triesLeft: triesLeft), of: prompt)
  }

  /// Takes the prompt off the desktop. `refusal` is nil after a success.
  func close(_ prompt: ActivePrompt, with refusal: Refusal?) {
    // The caller of a passkey operation goes on to `PasswordQuestions` instead.
    let isAboutPasskeys = prompt.call.passkeyOperation != nil
    let isLiftedByPassword = refusal?.reason.isLiftedByPassword ?? false
    let needsPassword = isLiftedByPassword && !isAboutPasskeys
    // A request that was refused before any scan also gets a dialog, which can ask for the password.
    if needsPassword, displayed == nil, prompt.openedPayload?.style == .dialog {
      open(prompt)
    }

    guard let shown = displayed, shown.prompt === prompt else { return }
    displayed = nil
    let closed = ClosedPayload(refusal: refusal)
    send(closed, id: shown.id, to: shown.viewers)
    if needsPassword, shown.viewers.isEmpty {
      undelivered = UndeliveredRefusal(
        owner: prompt.call.owner,
        settings: prompt.settings,
        id: shown.id,
        opened: shown.opened,
        closed: closed,
        deadline: timeSinceBoot() + Self.deliveryTimeout)
    }
  }

  // MARK: Viewers that come and go

  /// Sends what they have missed to viewers that have only just subscribed. That is the usual case
  /// when the service has just started.
  func updateNewViewers() {
    deliverUndeliveredRefusal()
    guard let shown = displayed else { return }
    let prompt = shown.prompt
    let allViewers = subscribers.promptViewers(of: prompt.call.owner, under: prompt.settings)
    let newViewers = allViewers.filter { !shown.viewers.contains($0) }
    displayed?.viewers += newViewers
    send(shown.opened, id: shown.id, to: newViewers)
    if let progress = shown.latestProgress {
      send(progress, id: shown.id, to: newViewers)
    }
  }

  /// Removes a viewer that has left the bus. If that was the last one to show the dialog, the caller
  /// gets the latest event again, so that it can show the prompt itself.
  func removeViewer(_ viewer: String) {
    guard let shown = displayed, shown.viewers.contains(viewer) else { return }
    displayed?.viewers.removeAll { $0 == viewer }

    let wasLastViewer = shown.viewers == [viewer]
    guard wasLastViewer, shown.isDialog else { return }
    if shown.prompt.call.needsSystemPrompt {
      shown.prompt.call.interrupt(.noSystemPrompt)
      return
    }
    guard let progress = shown.latestProgress else { return }
    // A miss must not be reported twice, and the next try is announced anyway.
    if progress.event == .miss { return }
    send(progress, of: shown.prompt)
  }

  var isShowingPrompt: Bool { displayed != nil }

  /// Whether a system prompt that the user can see has been sent this prompt.
  func isOnScreen(_ prompt: ActivePrompt) -> Bool {
    guard let shown = displayed, shown.prompt === prompt else { return false }
    let visibleViewers = subscribers.visibleViewers(of: prompt.call.owner, under: prompt.settings)
    return shown.viewers.contains(where: visibleViewers.contains)
  }

  /// The prompt that has this id, but only if it was sent to this viewer.
  func prompt(withPromptID id: UInt64, shownBy viewer: String) -> ActivePrompt? {
    guard let shown = displayed else { return nil }
    guard shown.id == id else { return nil }
    guard shown.viewers.contains(viewer) else { return nil }
    return shown.prompt
  }

  private func deliverUndeliveredRefusal() {
    guard let refusal = undelivered, timeSinceBoot() < refusal.deadline else { return }
    let viewers = subscribers.promptViewers(of: refusal.owner, under: refusal.settings)
    if viewers.isEmpty { return }
    undelivered = nil
    send(refusal.opened, id: refusal.id, to: viewers)
    send(refusal.closed, id: refusal.id, to: viewers)
  }

  // MARK: Sending

  /// Sends an event to the viewers, and then to the caller.
  private func send(_ progress: ProgressPayload, of prompt: ActivePrompt) {
    var progressForCaller = progress
    if let shown = displayed, shown.prompt === prompt {
      displayed?.latestProgress = progress
      send(progress, id: shown.id, to: shown.viewers)
      progressForCaller.isOnDesktop = shown.isDialog && !shown.viewers.isEmpty
    }
    bus.emitProgress(progressForCaller, to: prompt.call.sender)
  }

  private func send(_ payload: some EventPayload, id: UInt64, to viewers: [String]) {
    for viewer in viewers {
      bus.emitPrompt(payload, id: id, to: viewer)
    }
  }
}
