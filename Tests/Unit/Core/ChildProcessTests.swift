import FingerKeySystem
import FingerKeyTestSupport
import Glibc
import Testing

@Suite(.timeLimit(.minutes(1)))
struct ChildProcessTests {
  private let folder: Folder

  init() throws {
    folder = try Folder()
  }

  // MARK: Ending

  @Test(arguments: [0, 1, 127, 255] as [CInt])
  func theExitCodeIsReportedOnce(code: CInt) throws {
    let child = try start(["/bin/sh", "-c", "exit \(code)"])
    #expect(child.wait() == .exited(code))
    #expect(child.wait() == nil)
  }

  @Test(arguments: [SIGTERM, SIGKILL])
  func theSignalThatEndedTheChildIsReported(signal: CInt) throws {
    let child = try start(["/bin/sleep", "30"])
    #expect(child.collectIfEnded() == nil)
    child.send(signal: signal)
    #expect(child.wait() == .killed(signal: signal))
  }

  @Test func theStatusOfAnEndedChildIsCollectedWithoutWaiting() throws {
    let child = try start(["/bin/sh", "-c", "exit 3"])
    // This waits for the end, but leaves the status to be collected.
    var information = siginfo_t()
    try #require(waitid(P_PID, id_t(child.id), &information, WEXITED | WNOWAIT) == 0)
    #expect(child.collectIfEnded() == .exited(3))
  }

  // MARK: Starting

  @Test func aMissingProgramIsAnError() {
    #expect(throws: Errno(ENOENT)) {
      try start([folder["missing"]])
    }
  }

  @Test func aFileThatIsNotExecutableIsAnError() throws {
    try folder.write("#!/bin/sh\n".utf8, to: "script")
    #expect(throws: Errno(EACCES)) {
      try start([folder["script"]])
    }
  }

  @Test func theSearchPathIsNotUsed() {
    #expect(throws: Errno(ENOENT)) {
      try start(["true"], environment: ["PATH=/usr/bin:/bin"])
    }
  }

  @Test func argumentsArriveUnchanged() throws {
    let text = try output(of: ["/usr/bin/printf", "[%s]", "a b", "", "$HOME", "*"])
    #expect(text == "[a b][][$HOME][*]")
  }

  // MARK: Environment

  @Test func theChildHasOnlyTheGivenEnvironment() throws {
    #expect(try output(of: ["/usr/bin/env"], environment: ["A=1", "B=x y"]) == "A=1\nB=x y\n")
    #expect(try output(of: ["/usr/bin/env"], environment: []) == "")
  }

  @Test func withoutAnEnvironmentTheChildGetsOurs() throws {
    let ownPath = String(cString: try #require(getenv("PATH")))
    let text = try output(of: ["/usr/bin/printenv", "PATH"], environment: nil)
    #expect(text == ownPath + "\n")
  }

  // MARK: Descriptors

  @Test func descriptorsGetTheGivenNumbers() throws {
    try folder.write("from the parent".utf8, to: "input")
    let input = try File(folder["input"])
    let errors = try File(folder["errors"], flags: O_WRONLY | O_CREAT)
    let child = try start(
      ["/bin/sh", "-c", "/bin/cat >&2"],
      descriptors: [STDIN_FILENO: input.descriptor, STDERR_FILENO: errors.descriptor])
    #expect(child.wait() == .exited(0))
    #expect(File.text(at: folder["errors"]) == "from the parent")
  }

  @Test func anOpenFileIsInheritedOnlyIfItIsListed() throws {
    let file = try File(folder["private"], flags: O_WRONLY | O_CREAT)
    let number = file.descriptor
    let isSameFile = ["/usr/bin/test", "/proc/self/fd/\(number)", "-ef", folder["private"]]
    #expect(try start(isSameFile, descriptors: [number: number]).wait() == .exited(0))
    #expect(try start(isSameFile).wait() == .exited(1))
  }

  // MARK: Signals

  @Test func aBlockedSignalStaysBlockedUnlessSignalsAreReset() throws {
    var blocked = sigset_t()
    var previousMask = sigset_t()
    sigemptyset(&blocked)
    sigaddset(&blocked, SIGHUP)
    pthread_sigmask(SIG_SETMASK, &blocked, &previousMask)
    defer { pthread_sigmask(SIG_SETMASK, &previousMask, nil) }

    // The lowest bit of the mask is SIGHUP.
    let showMask = ["/bin/sed", "-n", "s/^SigBlk:.0*\\(.\\)/\\1/p", "/proc/self/status"]
    #expect(try output(of: showMask, signals: .inherited) == "1\n")
    #expect(try output(of: showMask, signals: .reset) == "0\n")
  }

  // MARK: Support

  private func start(
    _ command: [String],
    environment: [String]? = [],
    descriptors: [CInt: CInt] = [:],
    signals: ChildProcess.SignalSetup = .reset
  ) throws -> ChildProcess {
    try ChildProcess(
      path: command[0],
      arguments: command,
      environment: environment,
      descriptors: descriptors,
      signals: signals)
  }

  /// Runs a command to its end, and returns what it printed.
  private func output(
    of command: [String],
    environment: [String]? = [],
    signals: ChildProcess.SignalSetup = .reset
  ) throws -> String {
    let file = try File(folder["output"], flags: O_WRONLY | O_CREAT | O_TRUNC)
    let child = try start(
      command,
      environment: environment,
      descriptors: [STDOUT_FILENO: file.descriptor],
      signals: signals)
    #expect(child.wait() == .exited(0))
    return String(decoding: try folder.read("output"), as: UTF8.self)
  }
}
