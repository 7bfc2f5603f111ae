import FingerKeyCore
import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySystem

/// Tells the caller of one listening call, and the user's watchers, why there is no scan. It never
/// says the same thing twice in a row.
@EventLoop
final class ListeningAnnouncer {
  /// Whether `resting` was sent, and nothing has ended the rest.
  private(set) var isResting: Bool = false
  private var askedWatchers: Set<String> = []
  private let bus: Bus
  private let prompt: ActivePrompt

  init(bus: Bus, prompt: ActivePrompt) {
    self.bus = bus
    self.prompt = prompt
  }

  func announceInterruption(_ refusal: Refusal) {
    isResting = false
    if refusal.reason == prompt.announcedInterruption { return }
    prompt.announcedInterruption = refusal.reason
    prompt.isAnnouncedAsWaiting = false
    bus.emitProgress(InterruptedPayload(refusal: refusal), to: prompt.call.sender)
  }

  func announceRest() {
    if isResting { return }
    isResting = true
    prompt.announcedInterruption = nil
    prompt.isAnnouncedAsWaiting = false
    bus.emitProgress(RestingPayload(), to: prompt.call.sender)
  }

  /// Says that the scan has stopped for a reason that the user need not read. No activity is needed to resume it.
  func announceBreak() {
    guard prompt.isAnnouncedAsWaiting else { return }
    prompt.isAnnouncedAsWaiting = false
    bus.emitProgress(RestingPayload(), to: prompt.call.sender)
  }

  /// Sends `Resting` to each of these connections that is not watching for activity already.
  func askForActivity(_ watchers: [String]) {
    for watcher in watchers where !askedWatchers.contains(watcher) {
      bus.emitResting(to: watcher)
    }
    askedWatchers = Set(watchers)
  }

  /// Lets `askForActivity` send its signal to this connection again.
  func forgetWatcher(_ watcher: String) {
    askedWatchers.remove(watcher)
  }

  func endRest() {
    isResting = false
    askedWatchers = []
  }

  /// Whether the caller still believes in the last `interrupted`.
  var isInterrupted: Bool {
    prompt.announcedInterruption != nil
  }
}
