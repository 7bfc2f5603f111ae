/// How clients find the agent, and how the agent finds the user's other one.
enum AgentLocations {
  /// The agent's socket, inside the user's runtime folder.
  static let socket: String = "fingerkey/ssh-agent.sock"
  static let socketVariable: String = "SSH_AUTH_SOCK"
  /// `ssh-keygen-fingerkey` keeps the user's own `SSH_AUTH_SOCK` in this one, and the agent reads it there.
  static let upstreamVariable: String = "FINGERKEY_UPSTREAM_AUTH_SOCK"
}
