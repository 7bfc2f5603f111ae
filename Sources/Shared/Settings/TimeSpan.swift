/// Lengths of time as people write them, in settings and on the command line.
package enum TimeSpan {
  private static let units: [(names: [String], seconds: Int)] = [
    (["d", "day", "days"], 86400), (["h", "hr", "hour", "hours"], 3600),
    (["min", "m", "mins", "minute", "minutes"], 60), (["s", "sec", "secs", "second", "seconds"], 1),
  ]

  /// Reads `30s`, `30 s`, `5min` or `7 days`. A bare number is refused unless `bareUnit` gives its seconds.
  package static func seconds(in text: String, bareUnit: Int? = nil) -> Int? {
    let digits = text.prefix { $0.isASCII && $0.isNumber }
    let name = text.dropFirst(digits.count).drop(while: \.isWhitespace).lowercased()
    let unit = name.isEmpty ? bareUnit : units.first { $0.names.contains(name) }?.seconds
    guard let count = Int32(digits), let unit else { return nil }
    return Int(count) * unit
  }

  /// Writes seconds in the largest unit that fits exactly: `30 s`, `2 min`.
  package static func text(seconds: Int) -> String {
    guard seconds > 0, let unit = units.first(where: { seconds % $0.seconds == 0 }) else { return "0 s" }
    return "\(seconds / unit.seconds) \(unit.names[0])"
  }
}
