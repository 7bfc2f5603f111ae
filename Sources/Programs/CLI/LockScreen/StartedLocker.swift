import FingerKeySystem
import Glibc

/// A locker that runs as our child.
///
/// It has a session of its own, so that it gets no signal that is meant for this program's terminal or process group.
/// Such a signal would unlock gtklock and i3lock, and would leave the others with a screen that nothing can unlock.
@EventLoop
struct StartedLocker {
  /// With `--transfer-sleep-lock`, xss-lock names a descriptor in this variable. Sleep waits until it is closed.
  private static let sleepLockVariable: String = "XSS_SLEEP_LOCK_FD"
  /// A locker that shows no evidence of a lock in this time is probably a script with a locker's name.
  private static let lockTimeout: Duration = .seconds(60)
  /// Nothing announces a new signal handler, so the locker is looked at again and again until it has locked.
  private static let lookInterval: Duration = .milliseconds(10)

  let child: ChildProcess
  private let locker: Locker
  private let evidence: LockerLaunch.LockEvidence
  private let sleepLock: Descriptor?

  init(_ locker: Locker, program: String, launch: LockerLaunch) throws(Errno) {
    guard let path = WatchedChild.path(of: program) else { throw Errno(ENOENT) }
    self.locker = locker
    evidence = launch.evidence
    sleepLock = Self.takeSleepLock()

    var descriptors: [CInt: CInt] = [:]
    if let passed = launch.passedDescriptor {
      descriptors[passed.number] = passed.number
      if launch.namesDescriptorAsSleepLock {
        setenv(Self.sleepLockVariable, String(passed.number), 1)
      }
    }
    defer {
      unsetenv(Self.sleepLockVariable)
      launch.passedDescriptor?.close()
    }

    // The locker must block no signal. It does go on ignoring SIGPIPE, because its output may lead to a program that is
    // killed together with this one.
    var noSignals = sigset_t()
    sigemptyset(&noSignals)
    pthread_sigmask(SIG_SETMASK, &noSignals, nil)
    child = try ChildProcess(
      path: path,
      arguments: [program] + launch.arguments,
      environment: nil,
      descriptors: descriptors,
      signals: .inherited,
      startsSession: true)
  }

  /// Waits until the screen is locked and the locker can take its unlock signal, and then lets xss-lock go on to sleep.
  ///
  /// - Returns: False if the locker has ended, or has shown no evidence of a lock in time.
  func waitUntilLocked() async -> Bool {
    defer { sleepLock?.close() }
    let deadline = timeSinceBoot() + Self.lockTimeout
    while timeSinceBoot() < deadline {
      // A pipe is also closed when the locker exits, so it is looked at first, and the locker after it.
      let hasEvidence = hasEvidenceOfLock
      guard isRunning else { return false }
      if hasEvidence { return true }
      await EventLoop.sleep(for: Self.lookInterval)
    }
    return false
  }

  /// The kernel takes a process's memory away before it closes the descriptors, and before the parent is told.
  var isRunning: Bool {
    statusField("VmSize") != nil
  }

  private var hasEvidenceOfLock: Bool {
    switch evidence {
    case .pipe(let reading):
      return reading.hasInput
    case .handlesUnlockSignal:
      // The field has one bit for each signal that has a handler, beginning with signal 1.
      guard let field = statusField("SigCgt"), let handled = UInt64(field, radix: 16) else { return false }
      let bit = UInt64(1) << (locker.unlockSignal - 1)
      return handled & bit != 0
    }
  }

  private func statusField(_ name: String) -> String? {
    let prefix = Array("\(name):".utf8)
    let line = ConfigFolders.lines(ofFile: "/proc/\(child.id)/status").first { $0.starts(with: prefix) }
    guard let line else { return nil }
    return String(decoding: line.dropFirst(prefix.count), as: UTF8.self).withoutOuterSpace
  }

  /// Keeps xss-lock's descriptor from every child, so that closing it here is enough.
  private static func takeSleepLock() -> Descriptor? {
    guard let number = environmentVariable(sleepLockVariable).flatMap({ CInt($0) }) else { return nil }
    unsetenv(sleepLockVariable)
    // A descriptor that was inherited is never marked like this. One that is marked is our own.
    guard number > STDERR_FILENO, fcntl(number, F_GETFD) == 0 else { return nil }
    _ = fcntl(number, F_SETFD, FD_CLOEXEC)
    return Descriptor(number: number)
  }
}
