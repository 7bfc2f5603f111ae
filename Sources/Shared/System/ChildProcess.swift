import Glibc

/// Another program that this one has started (`posix_spawn`).
package struct ChildProcess: Sendable {
  /// How a child ended.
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

  // Swift does not import the macros WTERMSIG and WEXITSTATUS, so these repeat their layout of a wait status.
  private static let signalMask: CInt = 0x7F
  private static let exitCodeShift: CInt = 8
  private static let exitCodeMask: CInt = 0xFF

  /// `POSIX_SPAWN_SETSID`, which Swift does not import because it is a GNU extension.
  private static let newSessionFlag: Int16 = 0x80

  package let id: pid_t

  /// Starts the program at `path`.
  ///
  /// - Parameters:
  ///   - path: The program's file. No search path is used.
  ///   - arguments: The whole command line, beginning with the program's name.
  ///   - environment: Lines of the form `NAME=value`, or nil to pass on our own environment.
  ///   - descriptors: Maps a descriptor number in the child to one of ours. Other standard descriptors are shared.
  ///     The child's numbers are set in rising order, so one of ours must not have a number that is set before it.
  ///   - signals: Whether the child inherits our signal mask.
  ///   - startsSession: Whether the child leaves our terminal and our process group, and so gets none of their signals.
  /// - Throws: The error of `posix_spawn`, such as `ENOENT` if there is no such program.
  package init(
    path: String,
    arguments: [String],
    environment: [String]?,
    descriptors: [CInt: CInt],
    signals: SignalSetup,
    startsSession: Bool = false
  ) throws(Errno) {
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    let sortedDescriptors = descriptors.sorted { $0.key < $1.key }
    for (childNumber, ownNumber) in sortedDescriptors {
      try Self.check(posix_spawn_file_actions_adddup2(&actions, ownNumber, childNumber))
    }

    var attributes = posix_spawnattr_t()
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    if signals == .reset {
      Self.resetSignals(in: &attributes)
    }
    if startsSession {
      var flags: Int16 = 0
      posix_spawnattr_getflags(&attributes, &flags)
      posix_spawnattr_setflags(&attributes, flags | Self.newSessionFlag)
    }

    let argumentList = Self.copyToC(arguments)
    let environmentList = Self.copyToC(environment ?? [])
    defer {
      for string in argumentList + environmentList {
        free(string)
      }
    }

    // If our parent ignored SIGCHLD, the kernel would discard the exit status.
    signal(SIGCHLD, SIG_DFL)
    var child: pid_t = 0
    let status: CInt
    if environment == nil {
      status = posix_spawn(&child, path, &actions, &attributes, argumentList, environ)
    } else {
      status = posix_spawn(&child, path, &actions, &attributes, argumentList, environmentList)
    }
    try Self.check(status)
    id = child
  }

  /// Blocks until the child ends. Returns nil if its status has already been collected.
  package func wait() -> Termination? {
    collectStatus(options: 0)
  }

  /// Collects the child's status if it has ended. Returns nil while it runs.
  package func collectIfEnded() -> Termination? {
    collectStatus(options: WNOHANG)
  }

  /// Sends a signal. Call this only before the status is collected, because after that the id may belong to another process.
  package func send(signal: CInt) {
    kill(id, signal)
  }

  private func collectStatus(options: CInt) -> Termination? {
    var status: CInt = 0
    var result = waitpid(id, &status, options)
    while result < 0, errno == EINTR {
      result = waitpid(id, &status, options)
    }
    guard result == id else { return nil }
    let signal = status & Self.signalMask
    if signal != 0 { return .killed(signal: signal) }
    let exitCode = (status >> Self.exitCodeShift) & Self.exitCodeMask
    return .exited(exitCode)
  }

  /// Makes a list of C strings that ends with a null pointer. The caller must free each string.
  private static func copyToC(_ strings: [String]) -> [UnsafeMutablePointer<CChar>?] {
    strings.map { strdup($0) } + [nil]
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
