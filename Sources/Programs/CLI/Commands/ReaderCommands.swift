import FingerKeyCommandSyntax
import FingerKeyJSON
import FingerKeySystem
import Fprint

/// `readers` and `list`, which need only fprintd.
@EventLoop
struct ReaderCommands {
  let context: CommandContext

  func readers() async throws {
    if context.invocation.has(.watch) { return try await watch() }
    let readers = try await Fprintd().readers()
    guard !readers.isEmpty else { throw FprintError(.noReader) }
    try context.console.table(
      ["READER", "SCAN"], readers.map { ([$0.name, $0.scanType], ["reader": $0.name, "scan": $0.scanType]) },
      ifEmpty: FprintError(.noReader).message)
  }

  func list() async throws {
    let rows: [(cells: [String], json: JSON)] = try await context.readPrints().flatMap { prints in
      let fullNames = prints.fingers.map(\.rawValue) + prints.otherNames
      return zip(prints.shortNames, fullNames).map { shortName, fullName -> ([String], JSON) in
        ([shortName, prints.reader.name], ["finger": fullName, "reader": prints.reader.name])
      }
    }
    try context.console.table(
      ["FINGER", "READER"], rows, ifEmpty: "No finger is enrolled; add one with `fingerkey enroll`.")
  }

  private func watch() async throws {
    var known: [Reader]?
    for try await readers in Fprintd().watchReaders() {
      if known == nil { context.console.note("Watching the readers; press Ctrl-C to stop.") }
      // By name, because a reader is another value after fprintd restarts.
      for change in readers.difference(from: known ?? [], by: { $0.name == $1.name }) {
        switch change {
        case .insert(_, let reader, _): try report(known == nil ? "present" : "added", reader)
        case .remove(_, let reader, _): try report("removed", reader)
        }
      }
      known = readers
    }
    throw Refusal.stopped
  }

  private func report(_ event: String, _ reader: Reader) throws {
    try context.console.result(
      "\(event): \(reader.name) (\(reader.scanType))", ["event": event, "reader": reader.name, "scan": reader.scanType])
  }
}
