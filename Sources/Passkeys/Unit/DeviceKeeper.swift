import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// Has the device exist exactly while a user who has enabled passkeys is in front.
///
/// A user switch moves udev's permissions, but an open descriptor would go on working, and read the next user's
/// replies. So each session gets a new device.
@EventLoop
final class DeviceKeeper {
  /// The service may be restarting for an upgrade.
  private static let firstRetryDelay: Duration = .seconds(1)
  private static let longestRetryDelay: Duration = .seconds(300)

  private let uhid: UHID = UHID()
  private let seatMonitor: SeatMonitor = SeatMonitor(of: .seat)
  private var session: ActiveSession?
  private var device: UserDevice?
  private var lastRefresh: Task<Bool, Never>?
  private var retryTask: Task<Void, Never>?

  /// Starts to follow the kernel and the seat, for as long as the program runs.
  func start() {
    guard Watch(readable: uhid.descriptor, handleEvent) != nil else { Self.fail(Errno(EBADF)) }
    guard seatMonitor.watch(followSeat) != nil else { Self.fail(Errno(ENOENT)) }
    followSeat()
  }

  /// Asks the service about the active user, and makes or removes the device.
  ///
  /// - Returns: Whether the service has answered.
  func refresh() async -> Bool {
    followSeat()
    let previous = lastRefresh
    let current = EventLoop.start {
      _ = await previous?.value
      return await self.applyChoiceOfActiveUser()
    }
    lastRefresh = current
    return await current.value
  }

  /// What a touch has allowed must not be fetched behind a locked screen.
  func forgetResults() {
    device?.forgetResults()
  }

  private func followSeat() {
    let newSession = ActiveSession()
    guard newSession != session else { return }
    session = newSession
    removeDevice()

    retryTask?.cancel()
    retryTask = EventLoop.start {
      var delay = Self.firstRetryDelay
      while !Task.isCancelled {
        if await self.refresh() { return }
        await EventLoop.sleep(for: delay)
        delay = min(delay * 2, Self.longestRetryDelay)
      }
    }
  }

  private func applyChoiceOfActiveUser() async -> Bool {
    guard let askedSession = session else { return true }
    guard let isEnabled = try? await ServiceClient(uid: askedSession.uid).isEnabled() else { return false }
    // The change of session has started a refresh of its own.
    guard session == askedSession else { return true }
    if !isEnabled {
      removeDevice()
    } else if device == nil {
      makeDevice(for: askedSession)
    }
    return true
  }

  private func makeDevice(for session: ActiveSession) {
    guard let newDevice = UserDevice(for: session, on: uhid) else { Self.fail(Errno(ENOMEM)) }
    do {
      try uhid.createDevice()
    } catch {
      Self.fail(error)
    }
    device = newDevice
  }

  private func removeDevice() {
    guard let oldDevice = device.take() else { return }
    oldDevice.dropClients()
    do {
      try uhid.destroyDevice()
    } catch {
      Self.fail(error)
    }
  }

  private func handleEvent() {
    // `createDevice` may have taken the event since the loop saw it.
    guard uhid.hasEvent else { return }
    do {
      switch try uhid.readEvent() {
      case .output(let report): device?.receive(report)
      case .closed: device?.dropClients()
      case .other: break
      }
    } catch {
      Self.fail(error)
    }
  }

  /// The kernel removes the device when the program exits, and systemd starts it again.
  static func fail(_ error: some CustomStringConvertible) -> Never {
    Supervisor.logError(PasskeyMessage.unitFailed(error: error.description))
    exit(EXIT_FAILURE)
  }
}
