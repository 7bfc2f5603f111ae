import FingerKey
import FingerKeyMessages

/// The list of fingers that `enable` and `trust` show before they trust them.
enum FingerReview {
  /// Lists the enrolled fingers, and marks those that sign-in did not trust before.
  static func lines(for status: Status, heading: Message? = nil) -> [String] {
    var rows: [[String]] = []
    var removedNames: [String] = []
    var hasMarks = false
    for entry in status.fingers {
      let name = entry.finger.shortName
      if entry.change == .removed {
        removedNames.append(name)
        continue
      }
      let mark = mark(for: entry, in: status)
      if mark != nil {
        hasMarks = true
      }
      rows.append([name, date(of: entry), mark?.text ?? ""])
    }

    var lines = [(heading ?? CommandMessage.fingersToTrust(user: status.user)).text]
    lines += Layout.columns(rows).map { "  " + $0 }
    if !removedNames.isEmpty {
      let message = CommandMessage.removedFingers(fingers: Layout.list(removedNames))
      lines.append(message.text)
    }
    if hasMarks {
      lines.append(CommandMessage.checkMarkedFingers.text)
    }
    return lines
  }

  private static func date(of entry: Status.EnrolledFinger) -> String {
    guard let time = entry.enrolled else { return "" }
    return CommandMessage.enrolledOn(date: Layout.date(time)).text
  }

  private static func mark(for entry: Status.EnrolledFinger, in status: Status) -> Message? {
    guard status.hasTrustedFingers else { return nil }
    return switch entry.change {
    case .added: CommandMessage.newFingerMark
    case .replaced: CommandMessage.replacedFingerMark
    case .same, .removed: nil
    }
  }
}
