import CFingerKeyPAMModule

/// The program that shows polkit's prompt, as polkit's helper sees it.
///
/// The helper is the PAM host. It exchanges lines with the agent on its standard input and output. Those are two pipes
/// if the agent has started a setuid helper, and one socket if systemd has started the helper.
struct PolkitAgent {
  /// How an agent behaves while its question is open. An agent can choose its name, so the kind decides only how
  /// the prompt is shown.
  enum AgentKind {
    /// It reads its terminal, and nothing from the helper until Enter.
    case text
    /// It goes on reading from the helper, but every message empties its password field.
    case gnome
    /// It goes on reading, and shows messages beside the field. It does not show the question's text.
    case kde
    /// It goes on reading, but shows each message in a window of its own.
    case lxde
    /// It may read nothing from the helper until the user has pressed Enter, as MATE's does.
    case other
  }

  /// The kernel keeps the first 15 bytes of a program's name.
  private static let helperName: String = "polkit-agent-he"
  private static let knownAgents: [(name: String, kind: AgentKind)] = [
    ("pkttyagent", .text),
    ("pkexec", .text),
    ("flatpak", .text),
    ("gnome-shell", .gnome),
    ("polkit-kde-auth", .kde),
    ("lxpolkit", .lxde),
  ]

  let kind: AgentKind
  private let socketPeer: fingerkey_ucred?

  /// Fails unless this process is polkit's helper. No other host knows the lines that are written here.
  init?(of pam: PAMHandle) {
    guard let host = ProcessStatus(pid: UInt32(truncatingIfNeeded: getpid())) else { return nil }
    guard host.name.equals(Self.helperName) else { return nil }

    socketPeer = pam.socketPeer
    let agentPID = socketPeer?.pid ?? UInt32(truncatingIfNeeded: getppid())
    let agentName = ProcessStatus(pid: agentPID)?.name ?? []
    kind = Self.knownAgents.first { agentName.equals($0.name) }?.kind ?? .other
  }

  // MARK: The agent's terminal

  /// Opens the terminal of a text agent. It fails if there is none, or if the agent is a background job.
  func openTerminal() -> ControllingTerminal? {
    // A setuid helper is the agent's child, and has the same terminal.
    guard let socketPeer else { return ControllingTerminal() }

    // pkexec connects with the rights of root, on behalf of the user who started it.
    let isRoot = socketPeer.uid == 0
    guard let user = isRoot ? ProcessStatus.realUID(ofProcess: socketPeer.pid) : socketPeer.uid else { return nil }
    return ControllingTerminal(ofProcess: socketPeer.pid, ownedBy: user)
  }

  // MARK: The lines

  /// The entry for `poll` that is ready when the agent has answered, or has gone.
  var pollEntry: pollfd {
    pollfd(STDIN_FILENO, for: POLLIN)
  }

  /// Whether the agent has closed its end. An agent that cancels does not end a helper that systemd has started.
  ///
  /// Use this only while no question is open, since an agent sends nothing else.
  var hasGone: Bool {
    isReadable(STDIN_FILENO)
  }

  /// Asks for the password. Unlike the helper's own conversation, this does not wait for the answer.
  ///
  /// - Returns: False if the agent has gone.
  func ask(_ question: Bytes) -> Bool {
    var line = Bytes("PAM_PROMPT_ECHO_OFF ".utf8)
    line += question
    line += "\n".utf8
    let count = write(STDOUT_FILENO, line, line.count)
    return count == line.count
  }

  /// Reads as much of the answer as has arrived.
  func readAnswer(into line: TypedLine) -> LineReadResult {
    readAvailable(from: STDIN_FILENO, into: line)
  }
}
