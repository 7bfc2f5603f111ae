/// Something that counts for five minutes, sleep included.
struct Recent<Value: Sendable>: Sendable {
  private let value: Value
  private let since: Duration

  init(_ value: Value, at uptime: Duration) { (self.value, since) = (value, uptime) }

  func value(at uptime: Duration) -> Value? { uptime - since < .seconds(300) ? value : nil }
}

extension Refusal {
  static let needsFreshLogin: Refusal = Refusal(
    .notAllowed, "Turning the finger on needs a fresh login; sign in to the app with its password, then try again.")
}
