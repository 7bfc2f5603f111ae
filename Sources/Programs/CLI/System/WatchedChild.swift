import FingerKeySystem
import Glibc

/// Another program, which this one waits for on the event loop. Only one runs at a time.
///
/// The child does not inherit the signals that this program blocks or ignores.
@EventLoop
final class WatchedChild {
  private static let defaultSearchPath: String = "/usr/local/bin:/usr/bin:/bin"
  /// How long the child has to end after each signal from `stop`.
  private static let stopTimeout: Duration = .seconds(1)

  private let process: ChildProcess
  private var termination: ChildProcess.Termination?

  /// Starts the program at `path`.
  ///
  /// `descriptors` maps a number in the child to one of our descriptors. The other standard descriptors are shared.
  init(_ path: String, arguments: [String], descriptors: [CInt: Descriptor]) throws(Errno) {
    process = try ChildProcess(
      path: path,
      arguments: [path] + arguments,
      environment: nil,
      descriptors: descriptors.mapValues(\.number),
      signals: .reset)
  }

  /// Returns the file that a shell would run for `program`.
  static func path(of program: String) -> String? {
    if program.contains("/") {
      return isExecutableFile(program) ? program : nil
    }
    let searchPath = environmentVariable("PATH") ?? defaultSearchPath
    for folder in searchPath.split(separator: ":") {
      let path = "\(folder)/\(program)"
      if isExecutableFile(path) { return path }
    }
    return nil
  }

  private static func isExecutableFile(_ path: String) -> Bool {
    var status = stat()
    guard stat(path, &status) == 0 else { return false }
    guard status.st_mode & S_IFMT == S_IFREG else { return false }
    return access(path, X_OK) == 0
  }

  /// Waits for the child to end. Returns nil if the task is cancelled or the deadline passes first.
  func wait(until deadline: Duration) async -> ChildProcess.Termination? {
    let signals = Mailbox<Void>()
    let watch = Watch(signal: SIGCHLD) { signals.post(()) }
    defer { watch?.cancel() }
    while termination == nil {
      termination = process.collectIfEnded()
      if termination != nil { break }
      if await signals.next(until: deadline) == nil { break }
    }
    return termination
  }

  /// Asks the child to end, and kills it if it does not.
  func stop() async {
    // This runs in a new task, so that cancelling the current one cannot shorten the waits.
    let stopping = Task {
      for signal in [SIGTERM, SIGKILL] where termination == nil {
        process.send(signal: signal)
        _ = await wait(until: timeSinceBoot() + Self.stopTimeout)
      }
    }
    await stopping.value
  }
}
