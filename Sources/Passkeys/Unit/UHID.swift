internal import CFingerKeyUHID
import FingerKeyCTAPHID
import FingerKeyProtocol
import FingerKeySystem
import Glibc

/// The open `/dev/uhid`, through which this program is one USB HID device or none.
@EventLoop
struct UHID {
  enum Event {
    /// A program has written a report.
    case output([UInt8])
    /// The last program has closed the device.
    case closed
    case other
  }

  private static let eventSize: Int = FINGERKEY_UHID_EVENT_SIZE
  private static let deviceName: String = "fingerkey passkeys"

  /// systemd has opened the file, so that no user needs the right to. Whoever has that can make a keyboard.
  let descriptor: CInt = STDIN_FILENO

  /// Standard output is the same file at first, because systemd opens it for writing only then.
  init() {
    dup2(STDERR_FILENO, STDOUT_FILENO)
  }

  func createDevice() throws(Errno) {
    // What an earlier device has received must not pass for a request to this one.
    while hasEvent {
      _ = try readEvent()
    }
    let reportDescriptor = HIDReport.descriptor
    try write { event in
      let size = UInt16(reportDescriptor.count)
      fingerkey_uhid_set_create(&event, Self.deviceName, PasskeyUnit.devicePath, reportDescriptor, size)
    }
  }

  /// Every descriptor that is open for the device fails from then on.
  func destroyDevice() throws(Errno) {
    try write { fingerkey_uhid_set_destroy(&$0) }
  }

  /// Every program that has the device open can read the report.
  func send(_ report: [UInt8]) throws(Errno) {
    try write { fingerkey_uhid_set_input(&$0, report, UInt16(report.count)) }
  }

  var hasEvent: Bool {
    var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    return poll(&request, 1, 0) > 0
  }

  /// Blocks unless there is an event.
  func readEvent() throws(Errno) -> Event {
    var event = [UInt8](repeating: 0, count: Self.eventSize)
    let size = read(descriptor, &event, Self.eventSize)
    guard size >= 0 else { throw Errno() }
    guard size > 0 else { throw Errno(ENODEV) }

    switch fingerkey_uhid_type(event) {
    case UHID_OUTPUT.rawValue:
      return .output(Self.report(in: event))
    case UHID_CLOSE.rawValue:
      return .closed
    case UHID_GET_REPORT.rawValue, UHID_SET_REPORT.rawValue:
      // Without a reply, the kernel would keep the program waiting. The device may be gone by now.
      try? write { fingerkey_uhid_set_refusal(&$0, event, UInt16(EIO)) }
      return .other
    default:
      return .other
    }
  }

  /// hidraw passes on the report number, which clients write before the report.
  private static func report(in event: [UInt8]) -> [UInt8] {
    event.withUnsafeBytes { event in
      let size = Int(fingerkey_uhid_output_size(event.baseAddress))
      let data = UnsafeBufferPointer(start: fingerkey_uhid_output(event.baseAddress), count: size)
      return Array(size == HIDReport.size + 1 ? data.dropFirst() : data[...])
    }
  }

  private func write(_ fill: (inout [UInt8]) -> Void) throws(Errno) {
    var event = [UInt8](repeating: 0, count: Self.eventSize)
    fill(&event)
    guard Glibc.write(descriptor, event, event.count) == event.count else { throw Errno() }
  }
}
