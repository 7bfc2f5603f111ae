import FingerKey
import FingerKeyCommandSyntax
import FingerKeyMessages
import FingerKeySystem
import Fprint

extension CommandContext {
  /// The readers that `--reader` leaves, those with the most fingers first. It throws rather than give none.
  func readPrints() async throws -> [ReaderPrints] {
    let readers = try await chosenReaders()
    return try await readingPrints {
      var prints: [ReaderPrints] = []
      for reader in readers {
        prints.append(try await Fprintd().prints(on: reader, of: otherUser))
      }
      return prints.sorted { $0.count > $1.count }
    }
  }

  /// Listing and verifying need polkit's password only for another user's prints.
  func readingPrints<Value>(_ body: @EventLoop () async throws -> Value) async throws -> Value {
    try await otherUser == nil ? body() : PolkitAgent.standingBy(body)
  }

  /// Lists what a change to the fingers will revoke, and says whether that is anything.
  func explainRevocations() async throws -> Bool {
    let credentials: [Credential]
    do { credentials = try await client.credentials().filter { $0.revocation == nil } } catch {
      guard error.reason != .cancelled else { throw error }
      explain(["If sign-in is on or tokens are stored, this revokes them. The service could not be asked."])
      return false
    }
    guard !credentials.isEmpty else { return false }
    let names = credentials.map { credential in
      credential.app.map { "the \(credential.kind.rawValue) of \($0.name.printable), which will be erased" }
        ?? "fingerprint sign-in, until `fingerkey enable` is run again"
    }
    explain(["Any change to the fingers revokes:"] + names.map { "  - " + $0 })
    return true
  }

  private func chosenReaders() async throws -> [Reader] {
    let all = try await Fprintd().readers()
    guard !all.isEmpty else { throw FprintError(.noReader) }
    guard let wanted = invocation.text(.reader) else { return all }
    let exact = all.filter { $0.name.lowercased() == wanted.lowercased() }
    let chosen = exact.isEmpty ? all.filter { $0.name.containsIgnoringCase(wanted) } : exact
    guard !chosen.isEmpty else {
      throw Refusal(.noReader, "No reader's name contains \(wanted.quoted); `fingerkey readers` lists them.")
    }
    return chosen
  }
}

extension Reader {
  var scanType: String { isSwipe ? "swipe" : "press" }
}
