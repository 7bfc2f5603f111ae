import FingerKeyCore
import FingerKeyDBus
import FingerKeyLockScreen
import FingerKeyMessages
import FingerKeySystem

/// What happens while a locker holds the screen: `LockedHint` is set, and a match sends the locker its unlock signal.
@EventLoop
final class LockAttendant {
  /// How long a locker gets to fade out and exit. If it is still there after that, another touch signals it again.
  private static let unlockTimeout: Duration = .seconds(3)

  /// Whether the locker was sent its unlock signal.
  private(set) var hasSignalled: Bool = false

  private let locker: Locker
  private let arguments: [String]
  private let handle: LockerHandle
  private let console: Console
  /// The hint that this process has to clear.
  private var ownedHint: SessionHint?

  /// The locker must have locked the screen already. `arguments` are those that the user gave it.
  init(_ locker: Locker, arguments: [String], handle: LockerHandle, console: Console) {
    self.locker = locker
    self.arguments = arguments
    self.handle = handle
    self.console = console
  }

  /// Returns when the locker has ended and the hint is cleared.
  func run() async {
    let work = EventLoop.start {
      await self.setHint()
      await self.listen()
    }
    await handle.waitForEnd()
    work.cancel()
    await work.value
    try? await ownedHint?.set(false)
  }

  private func setHint() async {
    do {
      let hint = try await SessionHint()
      let turn = try await hint.waitForTurn()
      // The guard comes first, so that there is no moment in which a kill would leave the hint set.
      try BackgroundTask.hintGuard(sessionPath: hint.sessionPath).start(for: handle, keeping: turn)
      ownedHint = hint
      try await hint.set(true)
    } catch {
      if Task.isCancelled { return }
      let cause = (error as? BusError)?.message ?? String(describing: error)
      console.report(CommandFailure(LockerMessage.hintNotSet(error: cause)))
    }
  }

  private func listen() async {
    let activityReports = EventLoop.start {
      guard let source = await WaylandActivitySource.find() else { return }
      await ActivityReporter(source: source).run()
    }
    defer { activityReports.cancel() }

    do throws(Refusal) {
      let listener = LockScreenListener(service: try pamService())
      while !Task.isCancelled {
        try await listener.waitForMatch { setback in
          console.report(CommandFailure(LockerMessage.notListeningYet.text + " " + setback.message))
        }
        hasSignalled = true
        handle.send(signal: locker.unlockSignal)
        await EventLoop.sleep(for: Self.unlockTimeout)
      }
    } catch {
      if error.reason == .cancelled { return }
      console.report(CommandFailure(LockerMessage.notListening.text + " " + error.message))
    }
  }

  /// The PAM service whose rules a touch has to satisfy. Only hyprlock can be told to use another than its own.
  private func pamService() throws(Refusal) -> String {
    guard locker == .hyprlock else { return locker.rawValue }
    let folders = ConfigFolders.own
    let givenPath = LockerArguments(arguments, of: locker).value(of: HyprlockConfig.pathOption)
    guard let path = givenPath ?? folders.hyprlockConfig else { return locker.rawValue }
    return try HyprlockConfig(path: path, folders: folders).pamService ?? locker.rawValue
  }
}
