/// A value that is valid for five minutes. Time during which the machine sleeps counts too.
struct ExpiringValue<Value: Sendable>: Sendable {
  private static var lifetime: Duration { .seconds(300) }

  private let value: Value
  /// The time since boot at which the five minutes began.
  private let start: Duration

  init(_ value: Value, since uptime: Duration) {
    self.value = value
    start = uptime
  }

  /// Returns the value, or nil if it has expired.
  func value(at uptime: Duration) -> Value? {
    let age = uptime - start
    guard age < Self.lifetime else {
      return nil
    }
    return value
  }
}
