import FingerKey
import FingerKeyCommandSyntax
import FingerKeyPAMConfiguration
import FingerKeySystem
import Fprint

/// Deletes fingers from every reader that has them.
@EventLoop
struct DeleteCommand {
  let context: CommandContext

  func run() async throws {
    let toDelete = try choose(from: await context.readPrints())
    guard !toDelete.isEmpty else {
      return context.console.note("No finger is enrolled, so there is nothing to delete.")
    }
    let deletesAll = context.invocation.has(.all)
    let revokes = try await context.explainRevocations()
    if revokes || deletesAll {
      let names = toDelete.shortNames.joined(separator: ", ")
      try await context.confirm("Delete \(names)?")
    }
    try await delete(toDelete, wholly: deletesAll)
    // Asking makes the service see the change and erase now, rather than at its next request.
    guard revokes, let status = try? await context.client.status(), status.signIn == .revoked else { return }
    context.console.note("Next: " + NextStep.after(status, readerFault: nil, isSetUp: Installation.isSetUp))
  }

  private func delete(_ toDelete: [ReaderPrints], wholly deletesAll: Bool) async throws {
    var deleted: [ReaderPrints] = []
    // Told afterwards, so that a closed pipe cannot stop the work half-way, and told even if it fails half-way.
    defer { for prints in deleted { try? report(prints) } }
    try await PolkitAgent.standingBy {
      for prints in toDelete {
        if deletesAll {
          try await Fprintd().deleteAll(on: prints.reader, of: context.otherUser)
          deleted.append(prints)
          continue
        }
        deleted.append(ReaderPrints(reader: prints.reader))
        for finger in prints.fingers {
          try await Fprintd().delete(finger, on: prints.reader, of: context.otherUser)
          deleted[deleted.count - 1].fingers.append(finger)
        }
      }
    }
  }

  /// If one of the named fingers is not enrolled, none is deleted.
  private func choose(from all: [ReaderPrints]) throws(Refusal) -> [ReaderPrints] {
    let named = context.invocation.fingers
    if let absent = named.first(where: { !all.flatMap(\.fingers).contains($0) }) {
      throw Refusal(.notEnrolled, "The \(absent.spokenName) is not enrolled; `fingerkey list` shows what is.")
    }
    if named.isEmpty { return all.filter { !$0.isEmpty } }
    return all.compactMap { prints in
      var chosen = ReaderPrints(reader: prints.reader)
      chosen.fingers = prints.fingers.filter(named.contains)
      return chosen.isEmpty ? nil : chosen
    }
  }

  private func report(_ prints: ReaderPrints) throws {
    let reader = prints.reader.name
    for finger in prints.fingers {
      try context.console.result(
        "Deleted the \(finger.spokenName) from \(reader).", ["deleted": finger.rawValue, "reader": reader])
    }
    for name in prints.otherNames {
      try context.console.result("Deleted the print \(name) from \(reader).", ["deleted": name, "reader": reader])
    }
  }
}
