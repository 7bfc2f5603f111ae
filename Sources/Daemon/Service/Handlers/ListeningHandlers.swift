import FingerKeySystem

/// `WatchActivity` and `ReportActivity`. They decide only when the caller's own lock screen scans.
@EventLoop
struct ListeningHandlers {
  let listeners: ListeningCalls

  func watchActivity(_ call: IdentifiedCall) {
    listeners.watchers.add(call)
    call.answer()
    for listener in listeners.calls(ofAccount: call.owner.uid) {
      listener.noteNewWatcher(call.sender)
    }
  }

  func reportActivity(_ call: IdentifiedCall) {
    call.answer()
    for listener in listeners.calls(ofAccount: call.owner.uid) {
      listener.noteActivity()
    }
  }
}
