/// One reading of the machine's two clocks: the date and the uptime.
package struct Moment: Equatable, Sendable {
  private static let millisecondsPerSecond: Int = 1000

  /// Seconds since 1970. The date can be set to anything.
  package var date: Int
  /// The kernel's id for this boot.
  package var boot: String
  /// The uptime is kept as an integer, because each review calculates with it for every credential.
  private var millisecondsSinceBoot: Int = 0

  package init(
    date: Int,
    boot: String,
    uptime: Duration
  ) {
    self.date = date
    self.boot = boot
    self.uptime = uptime
  }

  /// The time since this boot, including sleep. Nobody can set this clock.
  package var uptime: Duration {
    get {
      .milliseconds(millisecondsSinceBoot)
    }
    set {
      let millisecond = Duration.milliseconds(1)
      millisecondsSinceBoot = Int(newValue.attoseconds / millisecond.attoseconds)
    }
  }

  var secondsSinceBoot: Int {
    millisecondsSinceBoot / Self.millisecondsPerSecond
  }

  /// The date at which this boot began, by this reading. It changes only when the date is set.
  var bootDate: Int {
    date - secondsSinceBoot
  }

  /// Measures the time since `earlier` by the uptime. That is possible only within one boot.
  func seconds(since earlier: Moment?) -> Int? {
    guard let earlier else { return nil }
    guard earlier.boot == boot else { return nil }
    let milliseconds = millisecondsSinceBoot - earlier.millisecondsSinceBoot
    return max(milliseconds / Self.millisecondsPerSecond, 0)
  }
}
