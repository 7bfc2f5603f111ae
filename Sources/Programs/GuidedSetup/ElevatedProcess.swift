import FingerKeySystem
import Glibc

/// A program that the settings window runs as root. Its input and output are a socket to the window.
///
/// The window cannot signal a process of root. It closes the socket instead, at which the process stops.
@EventLoop
package final class ElevatedProcess {
  private let process: ChildProcess
  private let socket: CInt

  /// Starts the command line. polkit's agent asks for the password.
  package init?(_ commandLine: [String], through elevation: Elevation) {
    var ends: [CInt] = [-1, -1]
    let type = CInt(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
    guard socketpair(AF_UNIX, type, 0, &ends) == 0 else { return nil }
    defer { close(ends[1]) }
    let child = try? ChildProcess(
      path: elevation.path,
      arguments: [elevation.path] + commandLine,
      environment: nil,
      descriptors: [STDIN_FILENO: ends[1], STDOUT_FILENO: ends[1]],
      signals: .reset)
    guard let child else {
      close(ends[0])
      return nil
    }
    process = child
    socket = ends[0]
  }

  /// Waits for the next report. It returns nil when the process has ended, or the task is cancelled.
  package func nextReport() async -> RootReport? {
    let socket = socket
    while !Task.isCancelled {
      let line = await withTaskCancellationHandler {
        await EventLoop.offload { Self.readLine(from: socket) }
      } onCancel: {
        shutdown(socket, CInt(SHUT_RDWR))
      }
      guard let line else { return nil }
      // A PAM module of the session may write lines of its own.
      if let report = RootReport(line: line) { return report }
    }
    return nil
  }

  /// Answers `RootReport.question` with yes.
  package func agree() {
    var answer = RootReport.agreement
    _ = send(socket, &answer, 1, CInt(MSG_NOSIGNAL))
  }

  /// Closes the socket, and waits for the process to end. Call this once. Returns whether the process succeeded.
  package func finish() async -> Bool {
    close(socket)
    if Task.isCancelled {
      // This closes polkit's dialog. It does nothing once the process has become root.
      process.send(signal: SIGTERM)
    }
    let process = process
    let termination = await EventLoop.offload { process.wait() }
    return termination == .exited(0)
  }

  /// Blocks until a whole line has arrived. Returns nil at the end of the input.
  private nonisolated static func readLine(from socket: CInt) -> String? {
    var bytes: [UInt8] = []
    var byte: UInt8 = 0
    while true {
      let count = read(socket, &byte, 1)
      if count < 0, errno == EINTR { continue }
      guard count == 1 else { return nil }
      if byte == UInt8(ascii: "\n") { return String(decoding: bytes, as: UTF8.self) }
      bytes.append(byte)
    }
  }
}
