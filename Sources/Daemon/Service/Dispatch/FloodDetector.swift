import FingerKeyDBus
import FingerKeyPlatform
import FingerKeySystem

/// Notices a flood of messages. The bus delivers in order, so everyone's calls then wait, and the PAM module has to
/// know that without asking, or it would keep a password waiting too.
@EventLoop
final class FloodDetector {
  /// Far more than sign-ins make.
  private static let messagesPerSecond: Int = 300
  /// Fewer calls will do if their replies are long, or are never read.
  private static let unreadBytes: Int = 256 * 1024

  private let bus: Bus
  private let host: any Platform
  private var window: (end: Duration, count: Int) = (.zero, 0)
  private var ebb: Watch?

  init(bus: Bus, host: any Platform) { (self.bus, self.host) = (bus, host) }

  private var isBackedUp: Bool { bus.unreadBytes > Self.unreadBytes }

  func noteMessage() {
    let now = timeSinceBoot()
    if now > window.end { window = (now + .seconds(1), 0) }
    window.count += 1
    if window.count == Self.messagesPerSecond || (ebb == nil && isBackedUp) { show(true) }
  }

  private func show(_ isOn: Bool) {
    host.showFlood(isOn)
    ebb?.cancel()
    ebb = isOn ? Watch(at: timeSinceBoot() + .seconds(3)) { self.show(self.isBackedUp) } : nil
  }
}
