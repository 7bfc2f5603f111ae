/// Reads and writes lengths of time as people write them, in settings and on the command line.
package enum TimeSpan {
  // The length of each unit in seconds.
  package static let minute: Int = 60
  package static let hour: Int = 3_600
  package static let day: Int = 86_400

  private struct TimeUnit {
    let seconds: Int
    /// The name that is used in output.
    let symbol: String
    let otherNames: [String]

    func hasName(_ name: String) -> Bool {
      name == symbol || otherNames.contains(name)
    }
  }

  /// The largest unit comes first.
  private static let units: [TimeUnit] = [
    TimeUnit(seconds: day, symbol: "d", otherNames: ["day", "days"]),
    TimeUnit(seconds: hour, symbol: "h", otherNames: ["hr", "hour", "hours"]),
    TimeUnit(seconds: minute, symbol: "min", otherNames: ["m", "mins", "minute", "minutes"]),
    TimeUnit(seconds: 1, symbol: "s", otherNames: ["sec", "secs", "second", "seconds"]),
  ]

  /// Reads a time such as `30s`, `30 s`, `5min` or `7 days`.
  ///
  /// - Parameters:
  ///   - text: A whole number and a unit.
  ///   - bareUnit: The unit, in seconds, of a number that has none. By default that is refused.
  /// - Returns: The time in seconds, or nil if the text is not a time.
  package static func seconds(
    in text: String,
    bareUnit: Int? = nil
  ) -> Int? {
    let digits = text.prefix { $0.isASCII && $0.isNumber }
    // A 32-bit count cannot overflow when it is multiplied by its unit.
    guard let count = Int32(digits) else { return nil }

    let rest = text.dropFirst(digits.count)
    let name = rest.drop(while: \.isWhitespace).lowercased()
    if name.isEmpty {
      guard let bareUnit else { return nil }
      return Int(count) * bareUnit
    }

    guard let unit = units.first(where: { $0.hasName(name) }) else { return nil }
    return Int(count) * unit.seconds
  }

  /// Writes a time in the largest unit that divides it exactly, such as `30 s` or `2 min`.
  package static func text(seconds: Int) -> String {
    if seconds > 0 {
      for unit in units where seconds.isMultiple(of: unit.seconds) {
        return "\(seconds / unit.seconds) \(unit.symbol)"
      }
    }
    return "0 s"
  }
}
