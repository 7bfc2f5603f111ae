import FingerKey
import FingerKeyMessages

/// The two lines of a prompt that change while it is open.
package struct TouchLines: Equatable, Sendable {
  package private(set) var instruction: String = WindowMessage.preparingReader.text
  package private(set) var note: String = ""
  /// Whether the note is about a failed scan.
  /// Such a note stays when the reader is ready again, because that happens too fast to read it.
  package private(set) var isWarning: Bool = false
  private var triesLeft: Int?

  package init() {}

  package mutating func update(with progress: TouchProgress) {
    if let count = progress.triesLeft {
      triesLeft = count
    }
    switch progress.kind {
    case .waiting:
      instruction = progress.message
      if !isWarning {
        note = triesLeftText ?? ""
      }
    case .retry:
      note = progress.message
      if let triesLeftText {
        note += "\n" + triesLeftText
      }
      isWarning = true
    case .miss:
      // This message already includes the number of tries.
      note = progress.message
      isWarning = true
    }
  }

  private var triesLeftText: String? {
    guard let triesLeft else { return nil }
    return WindowMessage.triesLeft(count: triesLeft).text
  }
}
