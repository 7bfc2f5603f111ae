import Fprint
import Synchronization

/// The progress of an enrollment: one bar that is redrawn on a terminal, and a line for each step elsewhere.
final class EnrollDisplay: Sendable {
  private static let barWidth: Int = 20

  private let finger: Finger
  private let reader: Reader
  private let redraws: Bool = Descriptor.error.takesEscapes
  /// Nil until the reader is armed.
  private let position: Mutex<(done: Int, stages: Int)?> = Mutex(nil)

  init(finger: Finger, reader: Reader) { (self.finger, self.reader) = (finger, reader) }

  func show(_ progress: EnrollProgress) {
    switch progress {
    case .waiting(let done, let stages):
      if done == 0 {
        let advice = reader.isSwipe ? "Keep it flat, at an even pace." : "Shift it a little each time."
        write(reader.instruction(for: finger) + " " + advice)
      }
      position.withLock { $0 = (done, stages) }
      drawBar()
    case .retry(let hint):
      write(Style.warning.apply(to: hint.message, on: .error))
      if redraws { drawBar() }
    }
  }

  func end(isComplete: Bool) {
    guard let (done, stages) = position.withLock({ $0 }) else { return }
    if isComplete || redraws { write(Self.bar(done: isComplete ? stages : done, stages: stages)) }
  }

  static func bar(done: Int, stages: Int) -> String {
    let filled = min(max(done * barWidth / max(stages, 1), 0), barWidth)
    let cells = String(repeating: "#", count: filled) + String(repeating: "-", count: barWidth - filled)
    return "[\(cells)] \(done)/\(stages)"
  }

  private func drawBar() {
    guard let (done, stages) = position.withLock({ $0 }) else { return }
    let again = "  " + reader.instructionToRepeat
    write(Self.bar(done: done, stages: stages) + (done == 0 ? "" : again), staysOpen: redraws)
  }

  private func write(_ line: String, staysOpen: Bool = false) {
    let clearLine = redraws ? "\r\u{1B}[K" : ""
    let lineEnd = staysOpen ? "" : "\n"
    try? Descriptor.error.write(clearLine + line + lineEnd)
  }
}
