import FingerKey
import FingerKeyCommandSyntax
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySystem
import Fprint

/// `delete`, which deletes fingers from every reader that has them.
@EventLoop
struct DeleteCommand {
  let context: CommandContext

  private var deletesAll: Bool { context.invocation.has(.all) }

  func run() async throws {
    let enrolled = try await context.readPrints()
    let toDelete = try choose(from: enrolled)
    if toDelete.isEmpty {
      context.console.note(FingerCommandMessage.nothingToDelete)
      return
    }

    let revokesCredentials = try await context.explainRevocations()
    if revokesCredentials || deletesAll {
      let names = Layout.list(toDelete.shortNames)
      try await context.confirm(FingerCommandMessage.confirmDeleting(fingers: names))
    }
    try await context.changeFingers(revokingCredentials: revokesCredentials) {
      try await delete(toDelete)
    }
    if revokesCredentials {
      await completeRevocation()
    }
  }

  /// Returns the prints to delete. If one of the named fingers is not enrolled, it throws and nothing is deleted.
  private func choose(from enrolled: [ReaderPrints]) throws(Refusal) -> [ReaderPrints] {
    let named = context.invocation.fingers
    if named.isEmpty {
      return enrolled.filter { !$0.isEmpty }
    }
    let enrolledFingers = enrolled.flatMap(\.fingers)
    for finger in named where !enrolledFingers.contains(finger) {
      let message = FingerCommandMessage.fingerNotEnrolled(finger: finger.spokenName)
      throw Refusal(.notEnrolled, message)
    }
    return enrolled.compactMap { prints in
      var chosen = ReaderPrints(reader: prints.reader)
      chosen.fingers = prints.fingers.filter(named.contains)
      return chosen.isEmpty ? nil : chosen
    }
  }

  private func delete(_ toDelete: [ReaderPrints]) async throws {
    var deleted: [ReaderPrints] = []
    // The report comes last, so that a closed pipe cannot stop the work. It is also made if the work fails half-way.
    defer {
      for prints in deleted {
        try? report(prints)
      }
    }
    try await PolkitAgent.withAgent {
      for prints in toDelete {
        let reader = prints.reader
        if deletesAll {
          try await Fprintd().deleteAll(on: reader, of: context.otherUser)
          deleted.append(prints)
          continue
        }
        var deletedHere = ReaderPrints(reader: reader)
        defer { deleted.append(deletedHere) }
        for finger in prints.fingers {
          try await Fprintd().delete(finger, on: reader, of: context.otherUser)
          deletedHere.fingers.append(finger)
        }
      }
    }
  }

  private func report(_ prints: ReaderPrints) throws {
    let reader = prints.reader.name
    for finger in prints.fingers {
      try context.console.result(
        FingerCommandMessage.deletedFinger(finger: finger.spokenName, reader: reader),
        ["deleted": finger.rawValue, "reader": reader])
    }
    for name in prints.otherNames {
      try context.console.result(
        FingerCommandMessage.deletedPrint(name: name, reader: reader),
        ["deleted": name, "reader": reader])
    }
  }

  /// Asks for the status, which makes the service see the change and erase at once, and not at its next request.
  private func completeRevocation() async {
    guard let status = try? await context.client.status() else { return }
    let lasting = (try? await context.client.lastingCredentials()) ?? []
    guard status.signIn == .revoked || lasting.contains(where: \.needsReview) else { return }
    let next = NextStep.after(status, readerFault: nil, isSetUp: Installation.isSetUp, lasting: lasting)
    context.console.suggest(next)
  }
}
