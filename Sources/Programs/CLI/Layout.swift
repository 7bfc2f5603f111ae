import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem

/// Values as text for people.
enum Layout {
  /// Lines whose cells are aligned. The cells are made printable.
  static func columns(_ rows: [[String]]) -> [String] {
    let rows = rows.map { $0.map(\.printable) }
    let widths = (0..<(rows.map(\.count).max() ?? 0)).map { column in
      rows.compactMap { $0.dropFirst(column).first?.count }.max() ?? 0
    }
    return rows.map { cells in
      var line = zip(cells, widths).map { $0 + String(repeating: " ", count: $1 - $0.count + 2) }.joined()
      while line.last == " " { line.removeLast() }
      return line
    }
  }

  /// `1 token`, `2 tokens`.
  static func count(_ number: Int, _ noun: String) -> String { "\(number) \(noun)\(number == 1 ? "" : "s")" }

  /// In the local time zone.
  static func date(_ secondsSince1970: Int, withSeconds: Bool = false) -> String {
    localTime(secondsSince1970, format: withSeconds ? "%F %T" : "%F %R")
  }

  /// With one decimal place.
  static func decimal(_ value: Double) -> String { ((value * 10).rounded() / 10).description }
}
