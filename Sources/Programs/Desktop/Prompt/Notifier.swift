import FingerKey
import FingerKeyDBus
import FingerKeySystem
import FingerKeyWidgets

/// The notification for a prompt in a terminal. With no notification daemon it does nothing.
///
/// `GNotification` will not do: it cannot ask for silence, and cannot withdraw what the daemon has yet to confirm.
@GTKLoop
final class Notifier {
  private nonisolated static let daemon: BusTarget = BusTarget(
    name: "org.freedesktop.Notifications", path: "/org/freedesktop/Notifications",
    interface: "org.freedesktop.Notifications")

  private let bus: Task<Bus?, Never>
  /// Gives the daemon's number for the notification that is up.
  private var posted: Task<BusValue?, Never>?

  init(busAddress: String?) { bus = EventLoop.start { busAddress.flatMap { try? Bus(address: $0) } } }

  func show(for request: TouchRequest) {
    guard posted == nil else { return }
    let hints: BusDictionary = ["suppress-sound": .bool(true), "transient": .bool(true)]
    // A daemon may read the body as markup but never the summary, so the program's name goes there.
    let arguments: [BusValue] = [
      .string("Fingerprint"), .uint32(0), .string(Application.icon),
      .string("\(request.program) asks for your finger"),
      .string("If you did not start this, do not touch the reader."),
      .strings([]), .dictionary(hints), .int32(-1),
    ]
    posted = EventLoop.start { [bus] in try? await bus.value?.call("Notify", on: Self.daemon, arguments)[0] }
  }

  func withdraw() {
    guard let posted = posted.take() else { return }
    EventLoop.start { [bus] in
      if let number = await posted.value {
        _ = try? await bus.value?.call("CloseNotification", on: Self.daemon, [number])
      }
    }
  }
}
