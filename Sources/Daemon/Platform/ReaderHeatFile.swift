import FingerKeyPolicy
import FingerKeySystem
import Glibc

/// Keeps the readers' heat while the service is not running. A reboot removes the file.
///
/// Each line has a temperature, a time in microseconds, and the name of a reader.
enum ReaderHeatFile {
  private static let path: String = "/run/fingerkey/heat"
  private static let fieldCount: Int = 3

  static func read() -> [String: ReaderHeat] {
    parse(File.text(at: path) ?? "")
  }

  /// A failure is ignored. libfprint still protects the reader then.
  static func write(_ heatByReader: [String: ReaderHeat]) {
    guard let file = try? File(path, flags: O_WRONLY | O_CREAT | O_TRUNC) else { return }
    let text = format(heatByReader)
    _ = Glibc.write(file.descriptor, text, text.utf8.count)
  }

  static func format(_ heatByReader: [String: ReaderHeat]) -> String {
    let lines = heatByReader.map { name, heat in
      "\(heat.temperature) \(heat.time.microseconds) \(name)\n"
    }
    return lines.joined()
  }

  /// Skips each line that `format` cannot have written.
  static func parse(_ text: String) -> [String: ReaderHeat] {
    var heatByReader: [String: ReaderHeat] = [:]
    for line in text.split(separator: "\n") {
      let fields = line.split(separator: " ", maxSplits: fieldCount - 1, omittingEmptySubsequences: false)
      guard fields.count == fieldCount else { continue }
      guard let temperature = Double(fields[0]), (0...1).contains(temperature) else { continue }
      guard let microseconds = UInt64(fields[1]) else { continue }
      heatByReader[String(fields[2])] = ReaderHeat(temperature: temperature, time: .microseconds(microseconds))
    }
    return heatByReader
  }
}
