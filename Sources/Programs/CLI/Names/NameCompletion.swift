import FingerKey
import FingerKeyCommandSyntax
import FingerKeySystem

/// Answers the completion scripts. It shows no error, because that would land in the line that the user is typing.
@EventLoop
enum NameCompletion {
  /// Prints the names that can follow `words`, one on each line.
  static func printNames(after words: [String]) async {
    guard let request = CompletionRequest(after: words) else { return }
    let names = await request.names.lookUp(with: Client(user: request.user))
    try? Descriptor.output.write(lines: names.filter(CompletionRequest.canOffer))
  }
}
