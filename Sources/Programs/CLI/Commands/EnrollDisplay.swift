import FingerKeyMessages
import Fprint
import Synchronization

/// Shows the progress of an enrollment: one bar that is redrawn on a terminal, and a line for each step elsewhere.
final class EnrollDisplay: Sendable {
  private struct StageCount {
    let done: Int
    let total: Int
  }

  private static let barWidth: Int = 20
  /// Moves the cursor to the start of the line, and erases the line.
  private static let clearLine: String = "\r\u{1B}[K"

  private let finger: Finger
  private let reader: Reader
  private let canRedraw: Bool = Descriptor.error.supportsEscapes
  /// This is nil until the reader waits for the first scan.
  private let latestCount: Mutex<StageCount?> = Mutex(nil)

  init(finger: Finger, reader: Reader) {
    self.finger = finger
    self.reader = reader
  }

  static func bar(done: Int, stages: Int) -> String {
    let proportion = done * barWidth / max(stages, 1)
    let filledWidth = min(max(proportion, 0), barWidth)
    let filled = String(repeating: "#", count: filledWidth)
    let empty = String(repeating: "-", count: barWidth - filledWidth)
    return "[\(filled)\(empty)] \(done)/\(stages)"
  }

  func show(_ progress: EnrollProgress) {
    switch progress {
    case .waiting(let done, let stages):
      if done == 0 {
        writeLine(reader.instruction(for: finger) + " " + advice.text)
      }
      latestCount.withLock { $0 = StageCount(done: done, total: stages) }
      drawBar()
    case .retry(let hint):
      writeLine(TextStyle.warning.apply(to: hint.message, on: .error))
      // On a terminal, the hint has replaced the bar.
      if canRedraw {
        drawBar()
      }
    }
  }

  /// Draws the bar for the last time, and ends its line.
  func end(isComplete: Bool) {
    guard let count = latestCount.withLock({ $0 }) else { return }
    if isComplete {
      writeLine(Self.bar(done: count.total, stages: count.total))
    } else if canRedraw {
      writeLine(Self.bar(done: count.done, stages: count.total))
    }
  }

  private var advice: Message {
    if reader.isSwipe { return FingerCommandMessage.swipeAdvice }
    return FingerCommandMessage.pressAdvice
  }

  private func drawBar() {
    guard let count = latestCount.withLock({ $0 }) else { return }
    var line = Self.bar(done: count.done, stages: count.total)
    if count.done != 0 {
      line += "  " + reader.instructionToRepeat
    }
    if canRedraw {
      write(line)
    } else {
      writeLine(line)
    }
  }

  private func writeLine(_ line: String) {
    write(line + "\n")
  }

  /// On a terminal, the text replaces the current line.
  private func write(_ text: String) {
    let prefix = canRedraw ? Self.clearLine : ""
    try? Descriptor.error.write(prefix + text)
  }
}
