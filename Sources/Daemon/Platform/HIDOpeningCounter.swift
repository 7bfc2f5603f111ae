internal import CFingerKeyProcess
import FingerKeySystem
import Glibc

/// Notices that a program has opened a raw HID device. It reads the kernel's events only when it is asked.
///
/// It watches the directory, because the service's sandbox does not let it watch a device itself.
@EventLoop
final class HIDOpeningCounter {
  private static let bufferSize: Int = 16 * 1024

  private var descriptor: CInt?
  private var count: Int = 0

  /// A number that is different after each opening since the first call. In doubt it is different too.
  func current() -> Int {
    guard let descriptor else {
      descriptor = Self.startWatching()
      count += 1
      return count
    }
    var buffer = [UInt8](repeating: 0, count: Self.bufferSize)
    while true {
      let size = read(descriptor, &buffer, Self.bufferSize)
      guard size > 0 else { return count }
      if Self.mayHaveOpening(in: buffer.prefix(size)) {
        count += 1
      }
    }
  }

  private static func startWatching() -> CInt? {
    let descriptor = inotify_init1(O_NONBLOCK | O_CLOEXEC)
    guard descriptor >= 0 else { return nil }
    guard inotify_add_watch(descriptor, "/dev", UInt32(IN_OPEN)) >= 0 else {
      close(descriptor)
      return nil
    }
    return descriptor
  }

  /// Each event is a header, and then a name of the length that the header gives.
  private static func mayHaveOpening(in events: ArraySlice<UInt8>) -> Bool {
    let headerSize = MemoryLayout<inotify_event>.size
    var rest = events
    while rest.count >= headerSize {
      let header = rest.withUnsafeBytes { $0.loadUnaligned(as: inotify_event.self) }
      if header.mask & UInt32(IN_Q_OVERFLOW) != 0 { return true }
      let name = rest.dropFirst(headerSize).prefix(Int(header.len))
      if name.starts(with: "hidraw".utf8) { return true }
      rest = rest.dropFirst(headerSize + name.count)
    }
    return false
  }
}
