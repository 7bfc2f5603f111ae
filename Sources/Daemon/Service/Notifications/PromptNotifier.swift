import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault
import Fprint

/// Tells the caller, and the system prompt on the user's desktop, how a prompt is going.
@EventLoop
final class PromptNotifier {
  /// The one prompt that holds the reader.
  private struct Shown {
    let attempt: PromptSession
    let number: UInt64
    let opening: BusDictionary
    var viewers: [String] = []
    var latest: (event: String, details: BusDictionary)?
  }

  /// A refusal that the password would lift, and that no prompt program has heard. A request that starts the service
  /// is refused before they can subscribe.
  private struct UndeliveredRefusal {
    let owner: Owner
    let settings: Settings
    let number: UInt64
    let opening: BusDictionary
    let closing: BusDictionary
    let deadline: Duration = timeSinceBoot() + .seconds(2)
  }

  private let bus: Bus
  private let desktops: DesktopSubscribers
  private var shown: Shown?
  private var unheard: UndeliveredRefusal?

  init(bus: Bus, desktops: DesktopSubscribers) { (self.bus, self.desktops) = (bus, desktops) }

  func accepted(_ attempt: PromptSession, isEnabled: Bool, needsNote: Bool) {
    tellCaller(
      "accepted", of: attempt,
      ["timeout": .count(attempt.timeout), "enabled": .bool(isEnabled), "skip-note": .bool(!needsNote)])
  }

  func show(_ progress: VerifyProgress, of attempt: PromptSession, on reader: Reader, triesLeft: Int) {
    switch progress {
    case .retry(let hint): send("retry", of: attempt, ["message": .string(hint.message)])
    case .waiting(let finger):
      let yours = finger.map { "your " + $0.spokenName }
      let message =
        reader.isSwipe
        ? "Swipe \(yours ?? "your finger") across the reader."
        : yours.map { "Touch the reader with \($0)." } ?? "Touch the fingerprint reader."
      var details: BusDictionary = [
        "message": .string(message), "reader": .string(reader.name), "swipe": .bool(reader.isSwipe),
        "tries-left": .count(triesLeft),
      ]
      details["finger"] = finger.map { .string($0.rawValue) }
      send("waiting", of: attempt, details)
    }
  }

  func miss(of attempt: PromptSession, triesLeft: Int) {
    let message = "That finger did not match; \(triesLeft) \(triesLeft == 1 ? "try" : "tries") left."
    send("miss", of: attempt, ["message": .string(message), "tries-left": .count(triesLeft)])
  }

  /// Puts the prompt on the desktop. A lock screen shows its own.
  func open(_ attempt: PromptSession) {
    unheard = nil
    shown = opening(of: attempt).map {
      Shown(attempt: attempt, number: .random(in: 1...UInt64(Int64.max)), opening: $0)
    }
    catchUp()
  }

  /// A prompt program that has gone no longer stands in for the caller's own display.
  func forget(_ viewer: String) {
    guard let now = shown, now.viewers.contains(viewer) else { return }
    shown?.viewers.removeAll { $0 == viewer }
    // A miss must not be told twice, and the next try is announced anyway.
    guard now.viewers == [viewer], now.opening["style"] == .string("dialog"), let latest = now.latest,
      latest.event != "miss"
    else { return }
    send(latest.event, of: now.attempt, latest.details)
  }

  /// Brings in a prompt program that has only now subscribed, as it does when the service has just started.
  func catchUp() {
    if let late = unheard, timeSinceBoot() < late.deadline {
      let viewers = desktops.prompts(of: late.owner, under: late.settings)
      if !viewers.isEmpty { unheard = nil }
      tell(viewers, late.number, "opened", late.opening)
      tell(viewers, late.number, "closed", late.closing)
    }
    guard let now = shown else { return }
    let new = desktops.prompts(of: now.attempt.request.owner, under: now.attempt.settings)
      .filter { !now.viewers.contains($0) }
    shown?.viewers += new
    tell(new, now.number, "opened", now.opening)
    if let latest = now.latest { tell(new, now.number, latest.event, latest.details) }
  }

  /// A dialog is also shown for a request that was refused before any scan, if the password would lift that.
  func close(_ attempt: PromptSession, with refusal: Refusal?) {
    let needsPassword = refusal?.reason.isLiftedByPassword == true
    if shown == nil, needsPassword, opening(of: attempt)?["style"] == .string("dialog") { open(attempt) }
    guard let now = shown, now.attempt === attempt else { return }
    shown = nil
    var details: BusDictionary = [:]
    (details["reason"], details["message"]) = (
      refusal.map { .string($0.reason.rawValue) }, refusal.map { .string($0.message) }
    )
    tell(now.viewers, now.number, "closed", details)
    if needsPassword, now.viewers.isEmpty {
      unheard = UndeliveredRefusal(
        owner: attempt.request.owner, settings: attempt.settings, number: now.number, opening: now.opening,
        closing: details)
    }
  }

  func attempt(numbered number: Int?, shownBy viewer: String) -> PromptSession? {
    shown.flatMap { Int(exactly: $0.number) == number && $0.viewers.contains(viewer) ? $0.attempt : nil }
  }

  private func opening(of attempt: PromptSession) -> BusDictionary? {
    let request = attempt.request
    let mode = attempt.settings.mode(of: request.claims)
    guard mode != .fingerOnly, mode != .emptyPassword, attempt.ask.purpose != .useByPassword else { return nil }
    let texts: [String: String?] = [
      "style": mode == .terminal ? "notification" : "dialog", "program": request.caller.program,
      "kind": attempt.ask.id.kind.rawValue, "app": attempt.ask.id.app?.name, "service": request.claims.service,
      "reason": request.options.text(.reason),
    ]
    var details = texts.compactMapValues { $0.map(BusValue.string) }
    (details["sandboxed"], details["creates"]) = (
      .bool(request.caller.sandbox != nil), .bool(attempt.ask.purpose == .create)
    )
    return details
  }

  private func send(_ event: String, of attempt: PromptSession, _ details: BusDictionary) {
    var forCaller = details
    if let now = shown, now.attempt === attempt {
      shown?.latest = (event, details)
      tell(now.viewers, now.number, event, details)
      forCaller["on-desktop"] = .bool(!now.viewers.isEmpty && now.opening["style"] == .string("dialog"))
    }
    tellCaller(event, of: attempt, forCaller)
  }

  private func tellCaller(_ event: String, of attempt: PromptSession, _ details: BusDictionary) {
    bus.emit("Progress", to: .service(attempt.request.call.sender), [.string(event), .dictionary(details)])
  }

  private func tell(_ viewers: [String], _ number: UInt64, _ event: String, _ details: BusDictionary) {
    for viewer in viewers {
      bus.emit("Prompt", to: .service(viewer), [.uint64(number), .string(event), .dictionary(details)])
    }
  }
}
