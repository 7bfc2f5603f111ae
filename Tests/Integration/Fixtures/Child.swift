import FingerKeyCore
import FingerKeySystem
import Glibc

/// A program that a test started. It gets only the environment that it is given.
final class Child {
  private var pid: pid_t = 0

  /// The kernel kills it if the calling thread ends first, so that not even a crash leaves a daemon behind.
  init(_ command: [String], environment: [String: String] = [:], as uid: UInt32? = nil, output: String) throws {
    let user = uid.map { ["--reuid=\($0)", "--regid=\($0)", "--clear-groups"] } ?? []
    let words: [String] = ["setpriv", "--pdeathsig=KILL"] + user + command
    let settings: [String] = ["PATH=/usr/bin:/bin"] + environment.map { "\($0)=\($1)" }
    let (arguments, variables) = (words.map { strdup($0) }, settings.map { strdup($0) })
    var (actions, attributes, noSignals) = (posix_spawn_file_actions_t(), posix_spawnattr_t(), sigset_t())
    posix_spawn_file_actions_init(&actions)
    posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0)
    posix_spawn_file_actions_addopen(&actions, 1, output, O_WRONLY | O_CREAT | O_APPEND, 0o600)
    posix_spawn_file_actions_adddup2(&actions, 1, 2)
    posix_spawnattr_init(&attributes)
    posix_spawnattr_setsigmask(&attributes, &noSignals)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
      for text in arguments + variables { free(text) }
    }
    let failure = posix_spawnp(&pid, "setpriv", &actions, &attributes, arguments + [nil], variables + [nil])
    guard failure == 0 else { throw Errno(failure) }
  }

  /// Blocks until it has exited, and says whether it succeeded.
  @discardableResult
  func wait() -> Bool {
    var status: CInt = -1
    while pid > 0, waitpid(pid, &status, 0) < 0, errno == EINTR {}
    pid = 0
    return status == 0
  }

  func kill() {
    if pid > 0 { Glibc.kill(pid, SIGKILL) }
    wait()
  }
}
