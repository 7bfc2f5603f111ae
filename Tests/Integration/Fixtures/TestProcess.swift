import FingerKeyCore
import FingerKeySystem
import Glibc

/// A program that a test has started. It gets only the environment that it is given.
final class TestProcess {
  private var pid: pid_t = 0

  /// The kernel kills the program if the calling thread ends first, so that not even a crash leaves
  /// a daemon behind.
  init(
    _ command: [String],
    environment: [String: String] = [:],
    as uid: UInt32? = nil,
    output: String
  ) throws {
    var words = ["setpriv", "--pdeathsig=KILL"]
    if let uid {
      words += ["--reuid=\(uid)", "--regid=\(uid)", "--clear-groups"]
    }
    words += command
    var assignments = ["PATH=/usr/bin:/bin"]
    for (name, value) in environment {
      assignments.append("\(name)=\(value)")
    }
    let arguments = words.map { strdup($0) }
    let variables = assignments.map { strdup($0) }
    defer {
      for text in arguments + variables { free(text) }
    }

    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    let outputFlags = O_WRONLY | O_CREAT | O_APPEND
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, outputFlags, 0o600)
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO)

    var attributes = posix_spawnattr_t()
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    var noSignals = sigset_t()
    posix_spawnattr_setsigmask(&attributes, &noSignals)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))

    let failure = posix_spawnp(
      &pid,
      "setpriv",
      &actions,
      &attributes,
      arguments + [nil],
      variables + [nil])
    guard failure == 0 else { throw Errno(failure) }
  }

  /// Blocks until the program has exited, and returns whether it succeeded.
  @discardableResult
  func wait() -> Bool {
    guard pid > 0 else { return false }
    var status: CInt = -1
    while waitpid(pid, &status, 0) < 0 {
      guard errno == EINTR else { break }
    }
    pid = 0
    return status == 0
  }

  func kill() {
    if pid > 0 {
      Glibc.kill(pid, SIGKILL)
    }
    wait()
  }
}
