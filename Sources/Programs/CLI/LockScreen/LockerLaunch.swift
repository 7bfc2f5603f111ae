import FingerKeySystem

/// How to start a locker so that it stays our child, and how to learn that it has locked the screen.
struct LockerLaunch {
  enum LockEvidence {
    /// The locker installs the handler for its unlock signal only after it has locked.
    case handlesUnlockSignal
    /// This pipe gets a byte or is closed once the screen is locked.
    case pipe(reading: Descriptor)
  }

  private static let i3lockNoFork = LockerArguments.LockerOption(letter: "n", name: "nofork")

  var arguments: [String]
  var evidence: LockEvidence = .handlesUnlockSignal
  /// The locker as it was asked for would have gone to the background, so its caller expects a return after the lock.
  var returnsOnceLocked: Bool = false
  /// A descriptor that the locker inherits under its own number, and that this process then closes.
  var passedDescriptor: Descriptor?
  /// The locker finds the number of `passedDescriptor` in xss-lock's variable.
  var namesDescriptorAsSleepLock: Bool = false

  static func plan(_ locker: Locker, arguments: [String], folders: ConfigFolders) throws(Errno) -> LockerLaunch {
    let parsed = LockerArguments(arguments, of: locker)
    switch locker {
    case .swaylock: return try swaylock(parsed, folders: folders)
    case .hyprlock: return LockerLaunch(arguments: arguments)
    case .gtklock: return try gtklock(parsed, folders: folders)
    case .i3lock: return try i3lock(parsed)
    }
  }

  /// i3lock closes xss-lock's descriptor when its window is on the screen, which is after it has grabbed the keyboard.
  private static func i3lock(_ givenArguments: LockerArguments) throws(Errno) -> LockerLaunch {
    var arguments = givenArguments
    let staysInFront = arguments.remove(i3lockNoFork)
    arguments.append(i3lockNoFork)
    let pipe = try Descriptor.pipe()
    return LockerLaunch(
      arguments: arguments.words,
      evidence: .pipe(reading: pipe.reading),
      returnsOnceLocked: !staysInFront,
      passedDescriptor: pipe.writing,
      namesDescriptorAsSleepLock: true)
  }
}
