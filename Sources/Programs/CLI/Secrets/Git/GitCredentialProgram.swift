import FingerKey
import FingerKeyMessages
import FingerKeySecretFormats
import FingerKeySystem

/// `git-credential-fingerkey`, which reads one request from git and carries it out.
@EventLoop
enum GitCredentialProgram {
  private enum Operation: String {
    case get
    case store
    case erase
  }

  static func run(arguments: [String]) async -> Int32 {
    let work = Task { try await serve(arguments) }
    let interruption = Interruption { work.cancel() }
    do {
      try await work.value
      return 0
    } catch {
      if let exitCode = interruption.exitCode { return exitCode }
      let failure = CommandFailure(error)
      GitTerminal.note(failure.message)
      return failure.exitCode
    }
  }

  private static func serve(_ arguments: [String]) async throws {
    guard arguments.count == 1, let word = arguments.first, !word.hasPrefix("-") else {
      throw Refusal(.invalid, GitCredentialMessage.usage)
    }
    // git asks helpers to ignore an operation that they do not know.
    guard let operation = Operation(rawValue: word) else { return }
    let logins = try GitLogins(for: await readRequest())
    switch operation {
    case .get:
      guard let login = try await logins.release() else { return }
      try Descriptor.output.write(login)
    case .store:
      try await logins.store()
    case .erase:
      try await logins.markAsRejected()
    }
  }

  /// Reads up to an empty line or the end of the input.
  private static func readRequest() async throws -> GitCredential {
    let tooLarge = Refusal(.tooLarge, GitCredentialMessage.requestTooLarge(kibibytes: GitCredential.sizeLimit / 1024))
    let newline = Secret("\n")
    var parts: [Secret] = []
    var room = GitCredential.sizeLimit
    while true {
      guard let line = try await Descriptor.input.read(upTo: .newline, limit: room) else { throw tooLarge }
      if line.isEmpty { break }
      parts += [line, newline]
      room -= line.count + newline.count
      guard room >= 0 else { throw tooLarge }
    }
    guard let request = GitCredential(parsing: Secret(joining: parts)) else {
      throw Refusal(.invalid, GitCredentialMessage.malformedRequest)
    }
    return request
  }
}
