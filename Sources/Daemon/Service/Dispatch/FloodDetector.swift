import FingerKeyDBus
import FingerKeyPlatform
import FingerKeySystem

/// Notices a flood of messages, and publishes it through the platform.
///
/// The bus delivers in order, so everyone's calls wait during a flood. The PAM module has to know
/// that without calling the service. Otherwise it would keep a password waiting too.
@EventLoop
final class FloodDetector {
  private static let windowLength: Duration = .seconds(1)
  /// This is far more than sign-ins cause.
  private static let messagesPerWindow: Int = 300
  /// Fewer calls are a flood too if their replies are long, or are never read.
  private static let unreadBytesLimit: Int = 256 * 1024
  /// How long the service counts as flooded before it checks again.
  private static let floodDuration: Duration = .seconds(3)

  private let bus: Bus
  private let platform: any Platform
  private var windowEnd: Duration = .zero
  private var messagesInWindow: Int = 0
  /// It exists only during a flood.
  private var clearTimer: Watch?

  init(bus: Bus, platform: any Platform) {
    self.bus = bus
    self.platform = platform
  }

  var isFlooded: Bool { clearTimer != nil }

  func countMessage() {
    let now = timeSinceBoot()
    if now > windowEnd {
      windowEnd = now + Self.windowLength
      messagesInWindow = 0
    }
    messagesInWindow += 1
    if messagesInWindow == Self.messagesPerWindow {
      beginFlood()
    } else if !isFlooded, hasTooMuchUnread {
      beginFlood()
    }
  }

  private var hasTooMuchUnread: Bool {
    bus.unreadBytes > Self.unreadBytesLimit
  }

  /// Begins a flood, or extends the current one.
  private func beginFlood() {
    platform.showFlood(true)
    clearTimer?.cancel()
    clearTimer = Watch(at: timeSinceBoot() + Self.floodDuration) { self.endOrExtendFlood() }
  }

  private func endOrExtendFlood() {
    if hasTooMuchUnread {
      beginFlood()
      return
    }
    platform.showFlood(false)
    clearTimer.take()?.cancel()
  }
}
