import FingerKeyCore
import FingerKeySystem
import Glibc

/// Another program, started without the signals that this one blocks or ignores. One runs at a time.
@EventLoop
final class Child {
  enum Ending: Equatable {
    case exited(CInt)
    case killed(signal: CInt)
  }

  private var id: pid_t = 0
  private var ending: Ending?

  /// `descriptors` gives the child's numbers for ours. It shares standard input, output and error unless they are named.
  init(_ path: String, arguments: [String], descriptors: [CInt: Descriptor] = [:]) throws(Errno) {
    var (actions, attributes) = (posix_spawn_file_actions_t(), posix_spawnattr_t())
    posix_spawn_file_actions_init(&actions)
    posix_spawnattr_init(&attributes)
    let argv = ([path] + arguments).map { strdup($0) } + [nil]
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
      for argument in argv { free(argument) }
    }
    for (theirs, ours) in descriptors.sorted(by: { $0.key < $1.key }) {
      posix_spawn_file_actions_adddup2(&actions, ours.number, theirs)
    }
    var signals = sigset_t()
    posix_spawnattr_setsigmask(&attributes, &signals)
    sigaddset(&signals, SIGPIPE)
    posix_spawnattr_setsigdefault(&attributes, &signals)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
    signal(SIGCHLD, SIG_DFL)  // If our parent ignored it, the exit status would be thrown away.
    let status = posix_spawn(&id, path, &actions, &attributes, argv, environ)
    guard status == 0 else { throw Errno(status) }
  }

  /// Where a shell would find the program.
  static func path(of program: String) -> String? {
    let folders = (environment("PATH") ?? "/usr/local/bin:/usr/bin:/bin").split(separator: ":")
    return (program.contains("/") ? [program] : folders.map { "\($0)/\(program)" }).first { path in
      var facts = stat()
      return stat(path, &facts) == 0 && facts.st_mode & S_IFMT == S_IFREG && access(path, X_OK) == 0
    }
  }

  /// Nil if the task was cancelled or the deadline passed first.
  func wait(until deadline: Duration? = nil) async -> Ending? {
    let changes = Mailbox<Bool>()
    let watch = Watch(signal: SIGCHLD) { changes.post(true) }
    defer { watch?.cancel() }
    while ending == nil {
      var status: CInt = 0
      if waitpid(id, &status, WNOHANG) == id {
        ending = status & 0x7F == 0 ? .exited(status >> 8 & 0xFF) : .killed(signal: status & 0x7F)
      } else if await changes.next(until: deadline) == nil {
        break
      }
    }
    return ending
  }

  /// Asks it to end, and after a second makes it.
  func stop() async {
    // A new task, so that cancelling cannot cut the waits short.
    await Task {
      for number in [SIGTERM, SIGKILL] where ending == nil {
        kill(id, number)
        _ = await wait(until: timeSinceBoot() + .seconds(1))
      }
    }.value
  }
}
