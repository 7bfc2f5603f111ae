/// One line that the process with root writes to the settings window.
package enum RootReport: Equatable, Sendable {
  /// One line of the changes to PAM.
  case preview(String)
  /// The preview is complete. The process changes nothing unless the window writes `agreement`.
  case question
  /// The reader waits for the next touch of the enrollment.
  case progress(done: Int, stages: Int)
  /// A touch could not be used.
  case hint(String)
  /// One line that says why the process has stopped.
  case failure(String)

  package static let agreement: UInt8 = UInt8(ascii: "y")

  package var line: String {
    switch self {
    case .preview(let text): "preview " + text
    case .question: "question"
    case .progress(let done, let stages): "progress \(done) \(stages)"
    case .hint(let text): "hint " + text
    case .failure(let text): "failure " + text
    }
  }

  package init?(line: String) {
    let kind = line.prefix { $0 != " " }
    let text = String(line.dropFirst(kind.count + " ".count))
    switch kind {
    case "preview":
      self = .preview(text)
    case "question":
      self = .question
    case "progress":
      let numbers = text.split(separator: " ").compactMap { Int($0) }
      guard numbers.count == 2 else { return nil }
      self = .progress(done: numbers[0], stages: numbers[1])
    case "hint":
      self = .hint(text)
    case "failure":
      self = .failure(text)
    default:
      return nil
    }
  }
}
