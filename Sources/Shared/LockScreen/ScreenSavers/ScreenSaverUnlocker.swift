import FingerKeyCore
import FingerKeyDBus
import FingerKeySystem

/// Listens for the finger while a screen saver covers the screen, and ends the screen saver after a match.
///
/// None of these programs says whether it has locked the screen or only blanked it, so both count as locked.
/// A screen that is only blanked still comes back at any key.
@EventLoop
package final class ScreenSaverUnlocker {
  private enum SaverEvent: Sendable {
    /// The owner is empty if the program has exited.
    case ownerChanged(to: String)
    case activeChanged(to: Bool, sender: String)
  }

  /// One period in which the screen is covered.
  private struct Cover {
    let hint: LockedHintClaim?
    let listening: Task<Void, Never>
  }

  private let saver: ScreenSaver
  private let sessionBus: Bus
  private let onRefusal: @EventLoop (Refusal) -> Void
  /// The unique name of the screen saver, while it runs.
  private var owner: String?
  private var cover: Cover?

  /// `onRefusal` gets the reason why a touch alone will not unlock the screen this time.
  package init(of saver: ScreenSaver, on sessionBus: Bus, onRefusal: @escaping @EventLoop (Refusal) -> Void) {
    self.saver = saver
    self.sessionBus = sessionBus
    self.onRefusal = onRefusal
  }

  /// Runs for as long as the process does. It never starts the screen saver.
  package func run() async throws(BusError) {
    let events = Mailbox<SaverEvent>()
    try sessionBus.watchOwners("arg0='\(saver.busName)'") { _, owner in
      events.post(.ownerChanged(to: owner))
    }
    try sessionBus.subscribe("interface='\(saver.busName)',member='ActiveChanged'") { signal in
      guard let isActive = signal[0]?.bool else { return }
      events.post(.activeChanged(to: isActive, sender: signal.sender))
    }
    try sessionBus.onDisconnect {
      events.post(.ownerChanged(to: ""))
    }
    let reply = try? await sessionBus.call("GetNameOwner", on: .messageBus, [.string(saver.busName)])
    await follow(reply?[0]?.string ?? "")

    while let event = await events.next() {
      switch event {
      case .ownerChanged(let newOwner):
        await follow(newOwner)
      case .activeChanged(let isActive, let sender):
        guard sender == owner else { continue }
        if isActive {
          await beginCover(by: sender)
        } else {
          await endCover()
        }
      }
    }
  }

  private func follow(_ newOwner: String) async {
    if newOwner == owner { return }
    owner = nil
    await endCover()
    if newOwner.isEmpty { return }
    guard await saver.isBehind(newOwner, on: sessionBus) else { return }
    owner = newOwner

    let reply = try? await sessionBus.call("GetActive", on: saver.target(at: newOwner))
    if let isActive = reply?[0]?.bool, isActive {
      await beginCover(by: newOwner)
    }
  }

  private func beginCover(by owner: String) async {
    guard cover == nil else { return }
    // These programs do not set the hint. Without it, a touch could approve a request that is hidden behind them.
    let hint = await LockedHintClaim()
    let listening = EventLoop.start {
      await self.unlockAfterMatch(owner)
    }
    cover = Cover(hint: hint, listening: listening)
  }

  private func endCover() async {
    guard let cover = cover.take() else { return }
    cover.listening.cancel()
    await cover.hint?.release()
  }

  private func unlockAfterMatch(_ owner: String) async {
    do throws(Refusal) {
      try await LockScreenListener(service: saver.program).waitForMatch()
    } catch {
      if !Task.isCancelled {
        onRefusal(error)
      }
      return
    }
    // logind's Unlock would also open any other locker in the session, whose PAM stack has not been examined.
    _ = try? await sessionBus.call("SetActive", on: saver.target(at: owner), [.bool(false)])
  }
}
