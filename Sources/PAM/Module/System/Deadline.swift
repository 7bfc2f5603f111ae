import CFingerKeyPAMModule

/// A point in time, on the clock that keeps running while the machine sleeps.
struct Deadline: Comparable {
  static let never: Deadline = Deadline(millisecondsSinceBoot: .max)

  static var now: Deadline {
    Deadline(seconds: 0)
  }

  private static let millisecondsPerSecond: Int64 = 1000
  private static let nanosecondsPerMillisecond: Int64 = 1_000_000

  private let millisecondsSinceBoot: Int64

  private init(millisecondsSinceBoot: Int64) {
    self.millisecondsSinceBoot = millisecondsSinceBoot
  }

  /// The time that is this many seconds from now.
  init(seconds: Int64) {
    self.init(milliseconds: seconds * Self.millisecondsPerSecond)
  }

  /// The time that is this many milliseconds from now.
  init(milliseconds: Int64) {
    var time = timespec()
    clock_gettime(CLOCK_BOOTTIME, &time)
    var current = Int64(time.tv_sec) * Self.millisecondsPerSecond
    current += Int64(time.tv_nsec) / Self.nanosecondsPerMillisecond
    self.init(millisecondsSinceBoot: current + milliseconds)
  }

  var hasPassed: Bool {
    self <= .now
  }

  /// Sleeps until this time, until one of `descriptors` is ready, or until a signal handler has run.
  func wait(orFor descriptors: [pollfd]) {
    let remaining = millisecondsSinceBoot - Self.now.millisecondsSinceBoot
    // poll would take a negative time-out to mean that there is none.
    let timeout = Int32(clamping: max(remaining, 0))
    var entries = descriptors
    poll(&entries, nfds_t(entries.count), timeout)
  }

  /// Sleeps until this time.
  func sleep() {
    while !hasPassed {
      wait(orFor: [])
    }
  }

  static func < (left: Deadline, right: Deadline) -> Bool {
    left.millisecondsSinceBoot < right.millisecondsSinceBoot
  }
}
