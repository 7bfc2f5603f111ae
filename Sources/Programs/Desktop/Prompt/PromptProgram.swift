import FingerKeyDBus
import FingerKeySystem
import FingerKeyWidgets

/// `fingerkey-prompt`, which runs for the whole desktop session.
package enum PromptProgram {
  package static func run() -> Never {
    // One small window is not worth a GPU context that is held for the whole session.
    DesktopApplication.preferSoftwareRendering()

    DesktopApplication.run(id: "org.fingerkey.Prompt", isResident: true) {
      let sessionBusAddress = DesktopApplication.sessionBusAddress
      let sessionBus: Task<Bus?, Never> = EventLoop.start {
        guard let sessionBusAddress else { return nil }
        return try? Bus(address: sessionBusAddress)
      }
      SystemPrompt(notification: TouchNotification(sessionBus: sessionBus)).start()
      EventLoop.start {
        guard let bus = await sessionBus.value else { return }
        LockScreenSupport(sessionBus: bus).start()
        let daemon = NotificationDaemon(sessionBus: bus, iconName: DesktopApplication.iconName)
        // This fails only without the system bus, which the system prompt reports.
        try? await RevocationNotifier(daemon: daemon).run()
      }
      // Launching the program again does nothing.
      return { _ in }
    }
  }
}
