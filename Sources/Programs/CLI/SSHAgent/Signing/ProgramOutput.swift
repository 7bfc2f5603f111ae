internal import CFingerKeyProcess
import FingerKeyCore
import FingerKeySystem
import Glibc

/// What another program prints. Unlike `WatchedChild`, it gives the program an environment of its own.
@EventLoop
struct ProgramOutput {
  let path: String
  let arguments: [String]
  let environment: [String]

  /// Runs the program. The result is nil if that fails, prints too much, or is ended at the deadline or by cancelling.
  func read(upTo boundary: Descriptor.ReadBoundary, limit: Int, until deadline: Duration) async -> Secret? {
    guard let pipe = try? Descriptor.pipe() else { return nil }
    defer { pipe.reading.close() }
    let child = try? start(output: pipe.writing)
    pipe.writing.close()
    guard let child else { return nil }

    let output = try? await pipe.reading.read(upTo: boundary, limit: limit, until: deadline)
    if output != nil {
      let ending = Descriptor(number: pidfd_open(child.id, 0))
      _ = await ending.waitForInput(until: deadline)
      ending.close()
    }
    if let termination = child.collectIfEnded() {
      return termination == .exited(0) ? output : nil
    }
    // The program leads a process group, so this also closes the window that a script has opened.
    killpg(child.id, SIGKILL)
    _ = await EventLoop.offload { child.wait() }
    return nil
  }

  private func start(output: Descriptor) throws(Errno) -> ChildProcess {
    // A program that asks for a password must not write to the journal.
    let null = try File("/dev/null", flags: O_RDWR)
    return try ChildProcess(
      path: path,
      arguments: [path] + arguments,
      environment: environment,
      descriptors: [STDIN_FILENO: null.descriptor, STDOUT_FILENO: output.number, STDERR_FILENO: null.descriptor],
      signals: .reset,
      startsSession: true)
  }
}
