import Glibc

/// Another program that this one has started (`posix_spawn`).
package struct ChildProcess: Sendable {
  package enum Termination: Equatable, Sendable {
    case exited(CInt)
    case killed(signal: CInt)
  }

  package enum SignalSetup: Sendable {
    /// The child blocks and ignores the same signals as the calling thread.
    case inherited
    /// The child blocks no signal, and SIGPIPE ends it.
    case reset
  }

  package let id: pid_t

  /// Starts the program at `path`.
  ///
  /// - Parameters:
  ///   - path: The program's file. No search path is used.
  ///   - arguments: The whole command line, beginning with the program's name.
  ///   - environment: Lines of the form `NAME=value`, or nil to pass on our own environment.
  ///   - descriptors: Maps a descriptor number in the child to one of ours. Other standard descriptors are shared.
  ///   - signals: Whether the child inherits our signal mask.
  package init(
    path: String,
    arguments: [String],
    environment: [String]?,
    descriptors: [CInt: CInt],
    signals: SignalSetup
  ) throws(Errno) {
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    for (childNumber, ownNumber) in descriptors.sorted(by: { $0.key < $1.key }) {
      try Self.check(posix_spawn_file_actions_adddup2(&actions, ownNumber, childNumber))
    }

    var attributes = posix_spawnattr_t()
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    if signals == .reset { Self.resetSignals(in: &attributes) }

    let argumentList = arguments.map { strdup($0) } + [nil]
    let environmentList = (environment ?? []).map { strdup($0) } + [nil]
    defer {
      for string in argumentList + environmentList { free(string) }
    }

    // If our parent ignored SIGCHLD, the kernel would discard the exit status.
    signal(SIGCHLD, SIG_DFL)
    var child: pid_t = 0
    if environment == nil {
      try Self.check(posix_spawn(&child, path, &actions, &attributes, argumentList, environ))
    } else {
      try Self.check(posix_spawn(&child, path, &actions, &attributes, argumentList, environmentList))
    }
    id = child
  }

  /// Blocks until the child ends. Returns nil if its status has already been collected.
  package func wait() -> Termination? { collectStatus(options: 0) }

  /// Collects the child's status if it has ended. Returns nil while it runs.
  package func collectIfEnded() -> Termination? { collectStatus(options: WNOHANG) }

  /// Call this only before the status is collected. After that, the id may belong to another process.
  package func send(signal: CInt) { kill(id, signal) }

  private func collectStatus(options: CInt) -> Termination? {
    var status: CInt = 0
    var result = waitpid(id, &status, options)
    while result < 0, errno == EINTR {
      result = waitpid(id, &status, options)
    }
    guard result == id else { return nil }
    // Swift does not import the macros WTERMSIG and WEXITSTATUS.
    let signal = status & 0x7F
    if signal != 0 { return .killed(signal: signal) }
    return .exited((status >> 8) & 0xFF)
  }

  private static func resetSignals(in attributes: inout posix_spawnattr_t) {
    var signals = sigset_t()
    sigemptyset(&signals)
    posix_spawnattr_setsigmask(&attributes, &signals)
    sigaddset(&signals, SIGPIPE)
    posix_spawnattr_setsigdefault(&attributes, &signals)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
  }

  private static func check(_ status: CInt) throws(Errno) {
    guard status == 0 else { throw Errno(status) }
  }
}
