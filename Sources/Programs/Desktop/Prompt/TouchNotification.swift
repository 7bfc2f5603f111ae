import FingerKey
import FingerKeyDBus
import FingerKeyMessages
import FingerKeySystem
import FingerKeyWidgets

/// The desktop notification for a prompt in a terminal. Without a notification daemon it does nothing.
@GTKLoop
final class TouchNotification {
  private let daemon: Task<NotificationDaemon?, Never>
  /// Gives the daemon's id for the notification that is shown.
  private var notificationID: Task<Int?, Never>?

  init(sessionBus: Task<Bus?, Never>) {
    daemon = EventLoop.start {
      guard let bus = await sessionBus.value else { return nil }
      return NotificationDaemon(sessionBus: bus, iconName: DesktopApplication.iconName)
    }
  }

  /// Shows the notification, unless it is already shown.
  func show(for request: TouchRequest) {
    guard notificationID == nil else { return }
    notificationID = EventLoop.start { [daemon] in
      // The program's name goes in the summary, where it cannot be read as markup.
      let content = NotificationDaemon.Content(
        summary: PromptWindowMessage.notificationSummary(program: request.program).text,
        body: PromptWindowMessage.notificationBody.text,
        hints: ["suppress-sound": .bool(true), "transient": .bool(true)])
      return await daemon.value?.show(content)
    }
  }

  func withdraw() {
    guard let pendingID = notificationID.take() else { return }
    EventLoop.start { [daemon] in
      guard let id = await pendingID.value else { return }
      await daemon.value?.withdraw(id)
    }
  }
}
