import FingerKeyMessages
import FingerKeySystem
import Glibc

// Running the tools that own PAM files.
extension ScratchRoot {
  private static let outputFile: String = "/output"
  private static let errorsFile: String = "/errors"

  /// Runs a program to its end, and returns its output. If it fails, the error quotes the last line that it printed.
  func run(_ program: String, arguments: [String], environment: [String] = []) throws(SetupError) -> [UInt8] {
    let child: ChildProcess
    do {
      child = try start(program, arguments: arguments, environment: environment)
    } catch {
      throw .failed(SetupMessage.cannotRun(path: program, error: error.description))
    }
    let hasSucceeded = child.wait() == .exited(0)
    let output = try read(Self.outputFile) ?? []
    if hasSucceeded { return output }

    let errors = try read(Self.errorsFile) ?? []
    let lastLine = (output.lines + errors.lines).last { !$0.isEmpty } ?? []
    throw .failed(SetupMessage.toolFailed(tool: program.lastComponent, output: String(lossy: lastLine)))
  }

  private func start(_ program: String, arguments: [String], environment: [String]) throws(Errno) -> ChildProcess {
    let input = try File("/dev/null")
    let output = try File(path + Self.outputFile, flags: O_WRONLY | O_CREAT)
    let errors = try File(path + Self.errorsFile, flags: O_WRONLY | O_CREAT)
    // The child inherits the blocked signals, so that Ctrl-C does not stop it half way.
    return try ChildProcess(
      path: program,
      arguments: [program] + arguments,
      environment: ["PATH=/usr/sbin:/usr/bin:/sbin:/bin"] + environment,
      descriptors: [
        STDIN_FILENO: input.descriptor,
        STDOUT_FILENO: output.descriptor,
        STDERR_FILENO: errors.descriptor,
      ],
      signals: .inherited)
  }
}
