import FingerKeySystem
import Fprint
import Glibc

/// Lets polkit ask for the password in a plain terminal, where no desktop runs an agent.
@EventLoop
enum PolkitAgent {
  private static let path: String = "/usr/bin/pkttyagent"
  /// The agent closes the descriptor with this number once it has registered with polkitd.
  private static let notifyNumber: CInt = 3
  private static let registrationTimeout: Duration = .seconds(5)

  /// Runs `body` while a terminal agent is available. polkit still prefers a desktop's own agent.
  static func withAgent<Value>(_ body: @EventLoop () async throws -> Value) async throws -> Value {
    // polkit does not ask root for a password.
    if geteuid() == 0 { return try await body() }
    guard let terminal = Terminal.controlling else { return try await body() }
    guard let usualModes = terminal.modes else { return try await body() }
    // The agent would wait for a frozen polkitd without saying so.
    try await SystemService.polkitd.throwIfFrozen()
    // Without an agent, polkit's refusal says what is needed.
    guard let agent = await start() else { return try await body() }

    let outcome: Result<Value, any Error>
    do {
      outcome = .success(try await body())
    } catch {
      outcome = .failure(error)
    }
    await agent.stop()
    terminal.recover(to: usualModes)
    return try outcome.get()
  }

  /// Starts the agent and waits until it has registered. Returns nil if it cannot be started.
  private static func start() async -> WatchedChild? {
    guard let pipe = try? Descriptor.pipe() else { return nil }
    defer { pipe.reading.close() }
    let arguments = [
      "--process", String(getpid()),
      "--notify-fd", String(notifyNumber),
      "--fallback",
    ]
    let agent = try? WatchedChild(
      path,
      arguments: arguments,
      descriptors: [STDOUT_FILENO: .error, notifyNumber: pipe.writing])
    pipe.writing.close()
    _ = await pipe.reading.waitForInput(until: timeSinceBoot() + registrationTimeout)
    return agent
  }
}
