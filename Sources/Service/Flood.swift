import Machine
import SystemdBus

/// Notices a flood of messages. The bus delivers in order, so everyone's calls then wait, and the PAM module has to
/// know that without asking, or it would keep a password waiting too.
@EventLoop
final class Flood {
  /// Far more than sign-ins make, and fewer than the bus delivers when it is at its slowest.
  private static let messagesPerSecond: Int = 300

  private let host: any Host
  private var window: (end: Duration, count: Int) = (.zero, 0)
  private var ebb: Watch?

  init(host: any Host) { self.host = host }

  func noteMessage() {
    let now = timeSinceBoot()
    if now > window.end { window = (now + .seconds(1), 0) }
    window.count += 1
    guard window.count == Self.messagesPerSecond else { return }
    host.showFlood(true)
    ebb?.cancel()
    ebb = Watch(at: now + .seconds(3)) { [host] in host.showFlood(false) }
  }
}
