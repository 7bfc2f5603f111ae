import FingerKeyCore
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault
import Fprint

/// Sends a prompt's events to its caller, and to the system prompts on the user's desktop.
///
/// A viewer is the connection of such a system prompt. Nothing here can approve a request.
@EventLoop
final class PromptNotifier {
  /// The one prompt that the desktop shows.
  private struct DisplayedPrompt {
    let session: PromptSession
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
  private static let promptIDs: ClosedRange<UInt64> = 1...UInt64(Int64.max)

  private let bus: Bus
  private let subscribers: DesktopSubscribers
  private var displayed: DisplayedPrompt?
  private var undelivered: UndeliveredRefusal?

  init(bus: Bus, subscribers: DesktopSubscribers) {
    self.bus = bus
    self.subscribers = subscribers
  }

  // MARK: The events of a prompt

  func reportAccepted(_ session: PromptSession, isEnabled: Bool, skipsNote: Bool) {
    let payload = AcceptedPayload(
      timeout: session.timeoutSeconds,
      isEnabled: isEnabled,
      skipsNote: skipsNote)
    bus.emitProgress(payload, to: session.call.sender)
  }

  /// Puts the prompt on the desktop, unless its caller shows its own.
  func open(_ session: PromptSession) {
    undelivered = nil
    displayed = session.openedPayload.map { opened in
      DisplayedPrompt(session: session, id: .random(in: Self.promptIDs), opened: opened)
    }
    updateNewViewers()
  }

  func report(
    _ progress: VerifyProgress,
    of session: PromptSession,
    on reader: Reader,
    triesLeft: Int
  ) {
    switch progress {
    case .retry(let hint):
      send(.retry(hint: hint.detail), of: session)
    case .waiting(let finger):
      let payload = ProgressPayload.waiting(
        on: reader.name,
        isSwipe: reader.isSwipe,
        for: finger,
        triesLeft: triesLeft)
      send(payload, of: session)
    }
  }

  func reportMiss(of session: PromptSession, triesLeft: Int) {
    send(.miss(triesLeft: triesLeft), of: session)
  }

  /// Takes the prompt off the desktop. `refusal` is nil after a success.
  func close(_ session: PromptSession, with refusal: Refusal?) {
    let needsPassword = refusal?.reason.isLiftedByPassword ?? false
    // A request that was refused before any scan also gets a dialog, which can ask for the password.
    if needsPassword, displayed == nil, session.openedPayload?.style == .dialog {
      open(session)
    }

    guard let prompt = displayed, prompt.session === session else { return }
    displayed = nil
    let closed = ClosedPayload(refusal: refusal)
    send(closed, id: prompt.id, to: prompt.viewers)
    if needsPassword, prompt.viewers.isEmpty {
      undelivered = UndeliveredRefusal(
        owner: session.call.owner,
        settings: session.settings,
        id: prompt.id,
        opened: prompt.opened,
        closed: closed,
        deadline: timeSinceBoot() + Self.deliveryTimeout)
    }
  }

  // MARK: Viewers that come and go

  /// Sends what they have missed to viewers that have only just subscribed. That is the usual case
  /// when the service has just started.
  func updateNewViewers() {
    deliverUndeliveredRefusal()
    guard let prompt = displayed else { return }
    let session = prompt.session
    let allViewers = subscribers.promptViewers(of: session.call.owner, under: session.settings)
    let newViewers = allViewers.filter { !prompt.viewers.contains($0) }
    displayed?.viewers += newViewers
    send(prompt.opened, id: prompt.id, to: newViewers)
    if let progress = prompt.latestProgress {
      send(progress, id: prompt.id, to: newViewers)
    }
  }

  /// Removes a viewer that has left the bus. If that was the last one to show the dialog, the caller
  /// gets the latest event again, so that it can show the prompt itself.
  func removeViewer(_ viewer: String) {
    guard let prompt = displayed, prompt.viewers.contains(viewer) else { return }
    displayed?.viewers.removeAll { $0 == viewer }

    let wasLastViewer = prompt.viewers == [viewer]
    guard wasLastViewer, prompt.isDialog else { return }
    guard let progress = prompt.latestProgress else { return }
    // A miss must not be reported twice, and the next try is announced anyway.
    if progress.event == .miss { return }
    send(progress, of: prompt.session)
  }

  /// The session behind a prompt, but only if that prompt was sent to this viewer.
  func session(withPromptID id: UInt64, shownBy viewer: String) -> PromptSession? {
    guard let prompt = displayed else { return nil }
    guard prompt.id == id else { return nil }
    guard prompt.viewers.contains(viewer) else { return nil }
    return prompt.session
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
  private func send(_ progress: ProgressPayload, of session: PromptSession) {
    var progressForCaller = progress
    if let prompt = displayed, prompt.session === session {
      displayed?.latestProgress = progress
      send(progress, id: prompt.id, to: prompt.viewers)
      progressForCaller.isOnDesktop = prompt.isDialog && !prompt.viewers.isEmpty
    }
    bus.emitProgress(progressForCaller, to: session.call.sender)
  }

  private func send(_ payload: some EventPayload, id: UInt64, to viewers: [String]) {
    for viewer in viewers {
      bus.emitPrompt(payload, id: id, to: viewer)
    }
  }
}
