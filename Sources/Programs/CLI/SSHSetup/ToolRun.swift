import FingerKeyMessages
import FingerKeySystem
import Glibc

/// One run of ssh, git or systemctl, to its end.
@EventLoop
struct ToolRun {
  private static let outputLimit: Int = 1024 * 1024

  let hasSucceeded: Bool
  /// Standard output and standard error, in the order in which they were written.
  let lines: [String]

  /// The input and the output are files without a name, so the tool can read its input twice and never has to wait.
  init(_ tool: String, _ arguments: [String], input: [UInt8] = []) throws(CommandFailure) {
    guard let path = WatchedChild.path(of: tool) else { throw CommandFailure(SSHSetupMessage.toolMissing(tool: tool)) }
    do throws(Errno) {
      guard let inputFile = tmpfile() else { throw Errno() }
      defer { fclose(inputFile) }
      guard let outputFile = tmpfile() else { throw Errno() }
      defer { fclose(outputFile) }
      guard pwrite(fileno(inputFile), input, input.count, 0) == input.count else { throw Errno() }

      let output = fileno(outputFile)
      let child = try ChildProcess(
        path: path,
        arguments: [tool] + arguments,
        environment: nil,
        descriptors: [STDIN_FILENO: fileno(inputFile), STDOUT_FILENO: output, STDERR_FILENO: output],
        signals: .reset)
      hasSucceeded = child.wait() == .exited(0)
      let text = try File("/proc/self/fd/\(output)").read(limit: Self.outputLimit).revealText()
      lines = text.split(whereSeparator: \.isNewline).map(String.init)
    } catch {
      throw CommandFailure(SetupMessage.cannotRun(path: path, error: error.description))
    }
  }
}
