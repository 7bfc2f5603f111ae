import FingerKey
import FingerKeyDBus
import FingerKeyLockScreen
import FingerKeyMessages
import FingerKeySystem
import FingerKeyWidgets

/// What the prompt does for the desktop's lock screen. Each part runs for as long as the process does.
@EventLoop
struct LockScreenSupport {
  let sessionBus: Bus

  func start() {
    EventLoop.start { await reportActivity() }
    for saver in ScreenSaver.all {
      let unlocker = ScreenSaverUnlocker(of: saver, on: sessionBus, onRefusal: Self.log)
      EventLoop.start { try? await unlocker.run() }
    }
  }

  /// On a desktop that has neither source, the service lets the reader scan in short turns.
  private func reportActivity() async {
    if let mutter = await MutterActivitySource.find(on: sessionBus) {
      await ActivityReporter(source: mutter).run()
    } else if let wayland = await WaylandActivitySource.find() {
      await ActivityReporter(source: wayland).run()
    }
  }

  private static func log(_ refusal: Refusal) {
    // A user who has not turned sign-in on expects nothing from a touch.
    if refusal.reason == .notEnabled { return }
    DesktopApplication.log(PromptWindowMessage.touchWillNotUnlock(reason: refusal.message))
  }
}
