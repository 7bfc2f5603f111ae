import FingerKeyCommandSyntax
import FingerKeyCore
import FingerKeySystem
import Glibc

/// The command of `token refresh`, which turns the old token into a new one.
@EventLoop
struct TokenExchange {
  private let path: String
  private let arguments: [String]

  /// Looks for the program at once, so that a typing slip costs no touch.
  init(_ program: [String]) throws(Refusal) {
    let name = program.first ?? ""
    guard let path = Child.path(of: name) else {
      throw Refusal(.invalid, "There is no program \(name.quoted) to run; check its name and permissions.")
    }
    self.path = path
    arguments = Array(program.dropFirst())
  }

  func run(on old: Secret) async throws -> Secret {
    let (input, output) = (try Descriptor.pipe(), try Descriptor.pipe())
    defer { output.reading.close() }
    // On a thread, because the command may print before it has read everything, or never read at all.
    Task {
      await EventLoop.offload {
        try? input.writing.write(old)
        input.writing.close()
      }
    }
    let (modes, deadline) = (Terminal.controlling?.foregroundModes, timeSinceBoot() + .seconds(Limits.refreshSeconds))
    let child = try start(reading: input.reading, writing: output.writing)
    do { return try await result(of: child, from: output.reading, until: deadline) } catch {
      await child.stop()
      if let modes { Terminal.controlling?.recover(to: modes) }
      throw timeSinceBoot() < deadline ? error : failure("took over five minutes")
    }
  }

  private func start(reading: Descriptor, writing: Descriptor) throws(Failure) -> Child {
    defer { for end in [reading, writing] { end.close() } }
    do {
      return try Child(path, arguments: arguments, descriptors: [STDIN_FILENO: reading, STDOUT_FILENO: writing])
    } catch { throw failure("could not be started (\(error))") }
  }

  private func result(of child: Child, from output: Descriptor, until deadline: Duration) async throws -> Secret {
    guard let new = try await output.read(upTo: .end, limit: Limits.secret, until: deadline) else {
      throw Refusal(.tooLarge, failure("printed more than \(Limits.secret / 1024) KiB").message)
    }
    switch await child.wait(until: deadline) {
    case _ where Task.isCancelled || Interruption.isPending, nil: throw Refusal.stopped
    case .exited(0) where new.isBlank: throw failure("printed nothing")
    case .exited(0): return new
    case .exited(let code): throw failure("failed with exit code \(code)")
    case .killed(let signal): throw failure("was ended by signal \(signal)")
    }
  }

  private func failure(_ what: String) -> Failure {
    Failure(reason: "command-failed", "The command \(what), so the old token stays; mend it, then try again.")
  }
}
