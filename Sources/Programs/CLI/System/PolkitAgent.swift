import FingerKeySystem
import Fprint
import Glibc

/// Lets polkit ask for the password in a plain terminal, where no desktop has an agent running.
@EventLoop
enum PolkitAgent {
  private static let path: String = "/usr/bin/pkttyagent"

  /// Runs `body` with a terminal agent standing by. A desktop's own agent still comes first.
  static func standingBy<Value>(_ body: @EventLoop () async throws -> Value) async throws -> Value {
    guard geteuid() != 0, let terminal = Terminal.controlling, let usual = terminal.modes else {
      return try await body()
    }
    // The agent would wait for it in silence.
    try await SystemService.polkitd.requireAnswer()
    guard let agent = await start() else { return try await body() }
    let outcome: Result<Value, any Error>
    do { outcome = .success(try await body()) } catch { outcome = .failure(error) }
    await agent.stop()
    terminal.recover(to: usual)
    return try outcome.get()
  }

  /// Nil if there is no agent to start; polkit's refusal then says what is needed.
  private static func start() async -> Child? {
    guard let pipe = try? Descriptor.pipe() else { return nil }
    defer { pipe.reading.close() }
    let agent = try? Child(
      path, arguments: ["--process", "\(getpid())", "--notify-fd", "3", "--fallback"],
      descriptors: [STDOUT_FILENO: .error, 3: pipe.writing])
    pipe.writing.close()
    // It closes its end once it has registered.
    _ = await pipe.reading.waitForInput(until: timeSinceBoot() + .seconds(5))
    return agent
  }
}
