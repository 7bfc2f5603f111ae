import FingerKeyAgentProtocol
import FingerKeyCore
import FingerKeySystem
import Glibc

/// Accepts the agent's connections, and serves each in a task of its own.
@EventLoop
final class AgentServer {
  private struct OpenConnection {
    let pid: pid_t
    let task: Task<Void, Never>
  }

  /// An approval is given to this process, so it has to stay for longer than an unused approval lasts.
  private static let idleTimeout: Duration = .seconds(60)
  private static let connectionLimit: Int = 256
  /// All that another machine opens comes from one `ssh`, which so cannot use up the connections.
  private static let connectionLimitOfProcess: Int = 64
  private static let agentIDSize: Int = 16

  private let listener: AgentSocket
  private let shared: AgentConnection.Shared
  private let changes: Mailbox<Void> = Mailbox()
  private var connections: [ObjectIdentifier: OpenConnection] = [:]

  init(listener: AgentSocket) {
    self.listener = listener
    let agentID = Secret.random(count: Self.agentIDSize).unprotectedBytes
    shared = AgentConnection.Shared(loopCheck: LoopCheck(agentID: agentID))
  }

  /// Returns when the agent has been idle for a while, or when the task is cancelled.
  func run() async {
    let watch = listener.watch(for: .readable) { self.acceptConnection() }
    while !Task.isCancelled {
      let deadline = connections.isEmpty ? timeSinceBoot() + Self.idleTimeout : nil
      if await changes.next(until: deadline) == nil { break }
    }
    watch?.cancel()

    let tasks = connections.values.map(\.task)
    for task in tasks {
      task.cancel()
    }
    for task in tasks {
      await task.value
    }
  }

  /// A connection that is not kept is closed at once.
  private func acceptConnection() {
    guard let socket = listener.accept() else { return }
    guard let peer = socket.trustedPeer else { return }
    guard hasRoom(for: peer.pid) else { return }
    guard let client = ClientProcess(pid: peer.pid) else { return }

    let connection = AgentConnection(socket: socket, client: client, shared: shared)
    let id = ObjectIdentifier(connection)
    let task = EventLoop.start {
      await connection.serve { self.connections[id]?.task.cancel() }
      self.connections[id] = nil
      self.changes.post(())
    }
    connections[id] = OpenConnection(pid: peer.pid, task: task)
    changes.post(())
  }

  private func hasRoom(for pid: pid_t) -> Bool {
    guard connections.count < Self.connectionLimit else { return false }
    let ownCount = connections.values.count { $0.pid == pid }
    return ownCount < Self.connectionLimitOfProcess
  }
}
