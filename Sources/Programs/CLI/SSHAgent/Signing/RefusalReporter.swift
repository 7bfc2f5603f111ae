import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeySystem

/// Tells the user why a request was refused. The protocol carries no reason, so ssh cannot.
@EventLoop
final class RefusalReporter {
  /// The many refusals of one job give one notification.
  private static let notificationPause: Duration = .seconds(5)

  private var nextNotification: Duration = .zero

  func report(_ refusal: Refusal, to client: ClientProcess) {
    // The client has hung up.
    if Task.isCancelled { return }
    if let terminal = ClientTerminal(of: client) {
      terminal.write(line: SSHAgentMessage.labelled(text: refusal.message).text)
      return
    }
    // Standard error is the journal.
    Console(isJSON: false).note(refusal.english)
    guard refusal.reason != .cancelled, timeSinceBoot() >= nextNotification else { return }
    nextNotification = timeSinceBoot() + Self.notificationPause
    EventLoop.start { await Self.notify(of: refusal) }
  }

  private static func notify(of refusal: Refusal) async {
    guard let address = environmentVariable("DBUS_SESSION_BUS_ADDRESS") else { return }
    guard let bus = try? Bus(address: address) else { return }
    defer { bus.close() }
    let summary = SSHAgentMessage.notificationTitle.text
    let content = NotificationDaemon.Content(summary: summary, body: refusal.message.escapedForMarkup)
    _ = await NotificationDaemon(sessionBus: bus, iconName: "dialog-warning").show(content)
  }
}
