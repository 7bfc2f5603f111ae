import FingerKeyCommandSyntax
import FingerKeyJSON
import FingerKeyMessages
import FingerKeySystem
import Fprint

/// `readers` and `list`, which need only fprintd.
@EventLoop
struct ReaderCommands {
  /// What `readers --watch` reports. The raw value is the name in JSON.
  private enum WatchedReaderEvent: String {
    case present
    case added
    case removed

    var label: Message {
      switch self {
      case .present: FingerCommandMessage.readerPresent
      case .added: FingerCommandMessage.readerAdded
      case .removed: FingerCommandMessage.readerRemoved
      }
    }
  }

  let context: CommandContext

  func readers() async throws {
    if context.invocation.has(.watch) {
      try await watch()
      return
    }
    let readers = try await Fprintd().readers()
    if readers.isEmpty { throw FprintError(.noReader) }
    let rows = readers.map { reader in
      Console.ResultRow(
        cells: [reader.name, reader.scanLabel.text],
        json: ["reader": reader.name, "scan": reader.scanNameInJSON])
    }
    try context.console.table(
      headings: [FingerCommandMessage.readerHeading, FingerCommandMessage.scanHeading],
      rows: rows,
      ifEmpty: ReaderMessage.noReader)
  }

  func list() async throws {
    var rows: [Console.ResultRow] = []
    for prints in try await context.readPrints() {
      let reader = prints.reader.name
      let fullNames = prints.fingers.map(\.rawValue) + prints.otherNames
      for (shortName, fullName) in zip(prints.shortNames, fullNames) {
        let row = Console.ResultRow(
          cells: [shortName, reader],
          json: ["finger": fullName, "reader": reader])
        rows.append(row)
      }
    }
    try context.console.table(
      headings: [FingerCommandMessage.fingerHeading, FingerCommandMessage.readerHeading],
      rows: rows,
      ifEmpty: FingerCommandMessage.nothingEnrolled)
  }

  /// Reports the readers that are there, and then each change, until the user stops the command.
  private func watch() async throws {
    var known: [Reader] = []
    var isFirstList = true
    for try await readers in Fprintd().watchReaders() {
      if isFirstList {
        context.console.note(FingerCommandMessage.watchingReaders)
      }
      // Names are compared, because the same reader is a different value after fprintd restarts.
      let changes = readers.difference(from: known) { $0.name == $1.name }
      for change in changes {
        switch change {
        case .insert(_, let reader, _):
          try report(isFirstList ? .present : .added, of: reader)
        case .remove(_, let reader, _):
          try report(.removed, of: reader)
        }
      }
      known = readers
      isFirstList = false
    }
    throw Refusal.stopped
  }

  private func report(_ event: WatchedReaderEvent, of reader: Reader) throws {
    let line = "\(event.label.text): \(reader.name) (\(reader.scanLabel.text))"
    let json: JSON = [
      "event": event.rawValue,
      "reader": reader.name,
      "scan": reader.scanNameInJSON,
    ]
    try context.console.result(line, json)
  }
}

extension Reader {
  fileprivate var scanNameInJSON: String {
    isSwipe ? "swipe" : "press"
  }

  fileprivate var scanLabel: Message {
    isSwipe ? FingerCommandMessage.swipeScan : FingerCommandMessage.pressScan
  }
}
