import FingerKeySystem

/// Learns of activity from a Wayland compositor, through the protocol ext-idle-notify-v1.
///
/// That protocol says only when input stops and starts again, and never which key was pressed.
@EventLoop
package struct WaylandActivitySource: ActivitySource {
  /// `get_idle_notification`. The seat does not become idle for it while a window keeps the screen awake.
  private static let notificationOpcode: UInt16 = 1
  /// `get_input_idle_notification`, which goes by the input alone.
  private static let inputNotificationOpcode: UInt16 = 2
  private static let versionWithInputNotification: UInt32 = 2
  private static let idledEventOpcode: UInt16 = 0
  private static let resumedEventOpcode: UInt16 = 1
  /// After this many milliseconds without input, the seat counts as idle. The next input then ends that.
  private static let idleMilliseconds: UInt32 = 10

  let socketPath: String
  /// How long the compositor may take to list its globals and to report an idle seat.
  var patience: Duration = .seconds(10)

  /// Finds the compositor of this session. The result is nil if there is none, or if it lacks the protocol.
  package static func find() async -> WaylandActivitySource? {
    guard let display = environmentVariable("WAYLAND_DISPLAY") else { return nil }
    var path = display
    if !display.hasPrefix("/") {
      guard let folder = environmentVariable("XDG_RUNTIME_DIR") else { return nil }
      path = "\(folder)/\(display)"
    }
    let source = WaylandActivitySource(socketPath: path)
    guard await source.isOffered() else { return nil }
    return source
  }

  package func waitForActivity() async -> Bool {
    guard let connection = WaylandConnection(path: socketPath) else { return false }
    defer { connection.close() }
    var deadline: Duration? = timeSinceBoot() + patience
    guard let notification = await requestNotification(on: connection) else { return false }

    while let event = await connection.nextEvent(until: deadline) {
      guard event.object == notification else { continue }
      if event.opcode == Self.resumedEventOpcode { return true }
      // A seat that never became idle would never report activity. From here on, the wait may last.
      if event.opcode == Self.idledEventOpcode { deadline = nil }
    }
    return false
  }

  func isOffered() async -> Bool {
    guard let connection = WaylandConnection(path: socketPath) else { return false }
    defer { connection.close() }
    return await requestNotification(on: connection) != nil
  }

  /// Returns the object whose events say that the first seat has become idle or active.
  private func requestNotification(on connection: WaylandConnection) async -> UInt32? {
    let deadline = timeSinceBoot() + patience
    guard let registry = await WaylandRegistry(on: connection, until: deadline) else { return nil }
    guard let seat = registry.bind("wl_seat", upToVersion: 1) else { return nil }
    let notifier = registry.bind("ext_idle_notifier_v1", upToVersion: Self.versionWithInputNotification)
    guard let notifier else { return nil }

    let goesByInput = notifier.version >= Self.versionWithInputNotification
    let notification = connection.newObject()
    let request = WaylandMessage(
      object: notifier.object,
      opcode: goesByInput ? Self.inputNotificationOpcode : Self.notificationOpcode,
      arguments: [notification, Self.idleMilliseconds, seat.object])
    connection.send(request)
    return notification
  }
}
