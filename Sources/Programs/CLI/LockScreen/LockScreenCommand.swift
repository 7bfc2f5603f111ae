import FingerKeyMessages
import FingerKeySystem
import Glibc

/// `lock-screen`, which runs a locker and unlocks it after a match.
///
/// The locker starts before the bus or the account database is asked anything, and whatever fails here, it is run.
/// No signal is handled or passed on: one that ends this program leaves the screen locked.
@EventLoop
struct LockScreenCommand {
  /// Shells use these codes for a program that cannot be run, and for one that a signal has ended.
  private static let notRunExitCode: Int32 = 127
  private static let signalExitCodeBase: Int32 = 128

  /// The locker's program and its arguments.
  let commandLine: [String]
  /// Whether `commandLine` has exactly the bytes that were given. Swift repairs arguments that are not UTF-8.
  let isExact: Bool
  let console: Console

  private var program: String { commandLine[0] }
  private var arguments: [String] { Array(commandLine.dropFirst()) }

  /// Returns the exit code, which is the locker's own.
  func run() async -> Int32 {
    guard let locker = Locker(program: program) else {
      let known = Layout.list(Locker.allCases.map(\.rawValue))
      return becomeLocker(because: LockerMessage.unknownLocker(program: program, known: known))
    }
    guard isExact else {
      return becomeLocker(because: LockerMessage.argumentIsNotUTF8)
    }
    let launch: LockerLaunch
    let started: StartedLocker
    do {
      launch = try LockerLaunch.plan(locker, arguments: arguments, folders: .own)
      started = try StartedLocker(locker, program: program, launch: launch)
    } catch {
      if WatchedChild.path(of: program) == nil { return reportNotRun(error) }
      return becomeLocker(because: LockerMessage.cannotAttend(error: error.description))
    }

    guard await started.waitUntilLocked() else {
      guard started.isRunning else { return exitCode(of: started.child) }
      warn(LockerMessage.noEvidenceOfLock(program: program))
      return launch.returnsOnceLocked ? 1 : exitCode(of: started.child)
    }
    return await attend(started.child, as: locker, inBackground: launch.returnsOnceLocked)
  }

  private func attend(_ child: ChildProcess, as locker: Locker, inBackground: Bool) async -> Int32 {
    do {
      let handle = try LockerHandle(of: child)
      if inBackground {
        try BackgroundTask.attendant(locker).start(for: handle)
        return 0
      }
      let attendant = LockAttendant(locker, arguments: arguments, handle: handle, console: console)
      await attendant.run()
      return exitCode(of: child, unlockSignal: attendant.hasSignalled ? locker.unlockSignal : nil)
    } catch {
      warn(LockerMessage.cannotAttend(error: error.description))
      return inBackground ? 0 : exitCode(of: child)
    }
  }

  /// Waits for the locker. If it was ended by `unlockSignal`, that is a success.
  private func exitCode(of child: ChildProcess, unlockSignal: CInt? = nil) -> Int32 {
    switch child.wait() {
    case .exited(let code): code
    case .killed(let signal): signal == unlockSignal ? 0 : Self.signalExitCodeBase + signal
    case nil: 1
    }
  }

  /// Replaces this program with the locker, exactly as it was given. It returns only if that fails.
  private func becomeLocker(because reason: Message) -> Int32 {
    if WatchedChild.path(of: program) != nil {
      warn(reason)
    }
    signal(SIGPIPE, SIG_DFL)
    // SAFETY: the locker's command line is the end of our own, which ends with a null pointer.
    let rawCommandLine = CommandLine.unsafeArgv + (Int(CommandLine.argc) - commandLine.count)
    if let rawProgram = rawCommandLine.pointee {
      execvp(rawProgram, rawCommandLine)
    }
    return reportNotRun(Errno())
  }

  private func reportNotRun(_ error: Errno) -> Int32 {
    console.report(CommandFailure(LockerMessage.notRun(program: program, error: error.description)))
    return Self.notRunExitCode
  }

  private func warn(_ reason: Message) {
    console.report(CommandFailure([LockerMessage.notListening, reason].text))
  }
}
