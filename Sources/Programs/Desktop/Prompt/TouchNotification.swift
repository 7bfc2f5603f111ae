import FingerKey
import FingerKeyDBus
import FingerKeyMessages
import FingerKeySystem
import FingerKeyWidgets

/// The desktop notification for a prompt in a terminal. Without a notification daemon it does nothing.
///
/// It does not use `GNotification`, which cannot turn the sound off, and cannot withdraw a notification
/// that the daemon has not confirmed yet.
@GTKLoop
final class TouchNotification {
  private nonisolated static let daemon: BusTarget = BusTarget(
    name: "org.freedesktop.Notifications",
    path: "/org/freedesktop/Notifications",
    interface: "org.freedesktop.Notifications")

  private let connection: Task<Bus?, Never>
  /// Gives the daemon's id for the notification that is shown.
  private var notificationID: Task<BusValue?, Never>?

  init(busAddress: String?) {
    connection = EventLoop.start {
      guard let busAddress else { return nil }
      return try? Bus(address: busAddress)
    }
  }

  /// Shows the notification, unless it is already shown.
  func show(for request: TouchRequest) {
    guard notificationID == nil else { return }
    let arguments = Self.notifyArguments(for: request)
    notificationID = EventLoop.start { [connection] in
      guard let bus = await connection.value else { return nil }
      return try? await bus.call("Notify", on: Self.daemon, arguments)[0]
    }
  }

  func withdraw() {
    guard let pendingID = notificationID.take() else { return }
    EventLoop.start { [connection] in
      guard let id = await pendingID.value else { return }
      guard let bus = await connection.value else { return }
      _ = try? await bus.call("CloseNotification", on: Self.daemon, [id])
    }
  }

  private static func notifyArguments(for request: TouchRequest) -> [BusValue] {
    let replacesNothing: UInt32 = 0
    let noActions: [String] = []
    let defaultTimeout: Int32 = -1
    // A daemon may read the body as markup, but never the summary. So the program's name goes there.
    let summary = PromptWindowMessage.notificationSummary(program: request.program)
    let hints: BusDictionary = [
      "suppress-sound": .bool(true),
      "transient": .bool(true),
    ]
    return [
      .string(WindowMessage.applicationName.text),
      .uint32(replacesNothing),
      .string(DesktopApplication.iconName),
      .string(summary.text),
      .string(PromptWindowMessage.notificationBody.text),
      .strings(noActions),
      .dictionary(hints),
      .int32(defaultTimeout),
    ]
  }
}
