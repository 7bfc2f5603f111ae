import FingerKeyMessages
import FingerKeySystem

/// The desktop's notification daemon (`org.freedesktop.Notifications`).
///
/// This does not use `GNotification`, which cannot turn the sound off, and does not say whether a daemon has
/// taken the notification.
@EventLoop
package struct NotificationDaemon {
  package struct Content {
    let summary: String
    let body: String
    package var actions: [(key: String, label: Message)] = []
    package var hints: BusDictionary
    let staysUntilDismissed: Bool

    /// - Parameter body: The daemon may read this as markup. It never reads the summary so.
    package init(summary: String, body: String, hints: BusDictionary = [:], staysUntilDismissed: Bool = false) {
      self.summary = summary
      self.body = body
      self.hints = hints
      self.staysUntilDismissed = staysUntilDismissed
    }
  }

  package enum Event {
    /// A daemon has started. It knows none of the earlier notifications.
    case started
    /// The user is choosing an action. The token lets the window that it opens take the focus.
    case activationToken(id: Int, token: String)
    case actionChosen(id: Int, key: String)
  }

  /// The action of a click on the notification itself.
  package static let defaultAction: String = "default"

  private static let target: BusTarget = BusTarget(
    name: "org.freedesktop.Notifications",
    path: "/org/freedesktop/Notifications",
    interface: "org.freedesktop.Notifications")

  private let sessionBus: Bus
  private let iconName: String

  package init(sessionBus: Bus, iconName: String) {
    self.sessionBus = sessionBus
    self.iconName = iconName
  }

  /// Returns the notification's id, or nil if no daemon has taken it.
  package func show(_ content: Content) async -> Int? {
    let replacesNothing: UInt32 = 0
    let noTimeout: Int32 = 0
    let defaultTimeout: Int32 = -1
    let arguments: [BusValue] = [
      .string(WindowMessage.applicationName.text),
      .uint32(replacesNothing),
      .string(iconName),
      .string(content.summary),
      .string(content.body),
      .strings(content.actions.flatMap { [$0.key, $0.label.text] }),
      .dictionary(content.hints),
      .int32(content.staysUntilDismissed ? noTimeout : defaultTimeout),
    ]
    let reply = try? await sessionBus.call("Notify", on: Self.target, arguments)
    return reply?[0]?.integer
  }

  package func withdraw(_ id: Int) async {
    _ = try? await sessionBus.call("CloseNotification", on: Self.target, [.count(id)])
  }

  /// Whether the daemon reads a body as markup. If it does not answer, that is assumed.
  package func readsMarkup() async -> Bool {
    let reply = try? await sessionBus.call("GetCapabilities", on: Self.target)
    guard let capabilities = reply?[0]?.strings else { return true }
    return capabilities.contains("body-markup")
  }

  /// Calls `handler` for as long as the process runs.
  package func watch(_ handler: @escaping @EventLoop (Event) -> Void) throws(BusError) {
    try sessionBus.watchOwners("arg0='\(Self.target.name)'") { _, owner in
      if !owner.isEmpty {
        handler(.started)
      }
    }
    try sessionBus.subscribe("sender='\(Self.target.name)',interface='\(Self.target.interface)'") { signal in
      guard let id = signal[0]?.integer else { return }
      guard let text = signal[1]?.string else { return }
      switch signal.member {
      case "ActivationToken":
        handler(.activationToken(id: id, token: text))
      case "ActionInvoked":
        handler(.actionChosen(id: id, key: text))
      default:
        break
      }
    }
  }
}
