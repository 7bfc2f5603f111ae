import FingerKeyMessages
import FingerKeySystem

/// Formats tables and values for people.
enum Layout {
  /// What a table shows in place of a missing value.
  static let emptyCell: String = "-"
  private static let columnGap: Int = 2

  /// Returns one line for each row, with the cells aligned and made printable.
  static func columns(_ rows: [[String]]) -> [String] {
    let printableRows = rows.map { row in row.map(\.printable) }
    let widths = columnWidths(of: printableRows)
    return printableRows.map { line(of: $0, widths: widths) }
  }

  /// Joins names with commas.
  static func list(_ names: [String]) -> String {
    names.joined(separator: ", ")
  }

  /// Formats a time in the local time zone.
  static func date(_ secondsSince1970: Int, withSeconds: Bool = false) -> String {
    let format = withSeconds ? "%F %T" : "%F %R"
    return localTime(secondsSince1970, format: format)
  }

  /// Formats a number with one decimal place.
  static func decimal(_ value: Double) -> String {
    let tenths = (value * 10).rounded()
    return (tenths / 10).description
  }

  static func spaces(_ count: Int) -> String {
    String(repeating: " ", count: count)
  }

  private static func columnWidths(of rows: [[String]]) -> [Int] {
    let columnCount = rows.map(\.count).max() ?? 0
    var widths = [Int](repeating: 0, count: columnCount)
    for row in rows {
      for (column, cell) in row.enumerated() {
        widths[column] = max(widths[column], cell.terminalWidth)
      }
    }
    return widths
  }

  private static func line(of cells: [String], widths: [Int]) -> String {
    var line = ""
    for (cell, width) in zip(cells, widths) {
      line += cell
      line += spaces(width - cell.terminalWidth + columnGap)
    }
    while line.last == " " {
      line.removeLast()
    }
    return line
  }
}
