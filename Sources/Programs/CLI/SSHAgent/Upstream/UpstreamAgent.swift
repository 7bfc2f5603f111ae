import FingerKeyAgentProtocol
import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem

/// The user's other agent, as one client has it. It is connected at the first request.
///
/// A connection that fails is not made again, because a new one would lack the client's session bindings.
@EventLoop
final class UpstreamAgent {
  /// How long the other agent has for a request that needs nothing from the user.
  private static let answerTimeout: Duration = .seconds(5)

  private let client: ClientProcess
  private let loopCheck: LoopCheck
  private var hasSearched: Bool = false
  private var socket: AgentSocket?

  init(for client: ClientProcess, loopCheck: LoopCheck) {
    self.client = client
    self.loopCheck = loopCheck
  }

  /// Passes a request on. The result is nil if there is no other agent, or if it does not answer.
  ///
  /// - Parameter mayPrompt: Whether the other agent may ask the user. It then has as long as the client waits.
  func ask(_ request: Secret, mayPrompt: Bool) async -> Secret? {
    if !hasSearched {
      hasSearched = true
      socket = await connect()
    }
    guard let socket else { return nil }
    let answer = try? await Self.exchange(request, on: socket, mayPrompt: mayPrompt)
    if answer == nil {
      self.socket = nil
    }
    return answer
  }

  private func connect() async -> AgentSocket? {
    for path in UpstreamPaths(client: client).all {
      guard let socket = AgentSocket(connectingTo: path) else { continue }
      // Another user may have taken the place of an agent that has ended, and would be sent private keys.
      guard socket.trustedPeer != nil else { continue }
      do {
        let answer = try await Self.exchange(Secret(loopCheck.request), on: socket, mayPrompt: false)
        if answer != Secret(loopCheck.ownAnswer) { return socket }
      } catch {
        if Task.isCancelled { return nil }
        guard error == .timedOut else { continue }
        Console(isJSON: false).note(SSHAgentMessage.otherAgentIsSilent(path: path).english)
        return nil
      }
    }
    return nil
  }

  private static func exchange(
    _ request: Secret,
    on socket: AgentSocket,
    mayPrompt: Bool
  ) async throws(AgentSocket.Failure) -> Secret {
    try await socket.send(request)
    return try await socket.receive(until: mayPrompt ? nil : timeSinceBoot() + answerTimeout)
  }
}
