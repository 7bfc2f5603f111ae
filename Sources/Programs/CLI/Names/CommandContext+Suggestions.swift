import FingerKey
import FingerKeyCommandSyntax
import FingerKeyMessages

// A similar name is only ever shown. No command acts on it.

extension CommandContext {
  /// Adds a similar name to a refusal which says that nothing is stored. The reason stays the same.
  func addingSimilarName(to refusal: Refusal) async -> Refusal {
    guard refusal.reason == .notEnabled else { return refusal }
    // An older or flooded service sends only a text, to which no sentence can be added.
    if refusal.details.isEmpty { return refusal }
    guard let suggestion = await similarName() else { return refusal }
    return Refusal(refusal.reason, details: refusal.details + [suggestion])
  }

  /// Shows a similar name on standard error, after a command has found nothing to delete.
  func noteSimilarName() async {
    guard let suggestion = await similarName() else { return }
    console.note(suggestion)
  }

  private func similarName() async -> Message? {
    guard let typed = invocation.app?.name else { return nil }
    guard let names = await invocation.command.storedNames?.lookUp(with: client) else { return nil }
    if names.contains(typed) { return nil }
    guard let name = typed.closeMatch(in: names) else { return nil }
    return SuggestionMessage.similarName(name: name)
  }
}
