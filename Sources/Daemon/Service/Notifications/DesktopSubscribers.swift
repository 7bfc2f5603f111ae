import FingerKeyCore
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

/// Programs on users' desktops that have asked for news: settings windows and the system prompt.
///
/// Nothing waits for them, and they do not keep the service running. They subscribe again when it next starts.
@EventLoop
final class DesktopSubscribers {
  private struct Listener {
    let sender: String
    let caller: Caller
    let owner: Owner
    let showsPrompts: Bool
  }

  private static let mostPerUser: Int = 8

  private let bus: Bus
  private let host: any Platform
  private var listeners: [Listener] = []

  init(bus: Bus, host: any Platform) { (self.bus, self.host) = (bus, host) }

  /// The oldest makes way, since one that left while the service was idle has not been noticed.
  func add(_ request: IdentifiedCall, showsPrompts: Bool) {
    forget(request.call.sender)
    let own = listeners.filter { $0.owner == request.owner }
    if own.count >= Self.mostPerUser, let oldest = own.first(where: { !$0.showsPrompts }) ?? own.first {
      forget(oldest.sender)
    }
    listeners.append(
      Listener(sender: request.call.sender, caller: request.caller, owner: request.owner, showsPrompts: showsPrompts))
  }

  func forget(_ sender: String) { listeners.removeAll { $0.sender == sender } }

  func announceChange(for owner: Owner) {
    for listener in listeners where listener.owner == owner {
      bus.emit("Changed", to: .service(listener.sender), [])
    }
  }

  /// The user's prompt programs that are still running, where the user can see them.
  func prompts(of owner: Owner, under settings: Settings) -> [String] {
    let candidates = listeners.filter { $0.showsPrompts && $0.owner == owner }
    return candidates.filter {
      host.origin(of: $0.caller, for: owner.uid, claims: PAMCallerClaims(), settings: settings).isAtMachine
    }.map(\.sender)
  }
}

@EventLoop
func subscribe(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  service.desktops.add(request, showsPrompts: request.options.flag(.prompts) ?? false)
  request.call.answer()
  service.display.catchUp()
}

/// All that the system prompt can do to a request is end it.
@EventLoop
func dismiss(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let reason: Reason = request.options.flag(.passwordChosen) == true ? .passwordChosen : .cancelled
  service.display.attempt(numbered: request.firstNumber, shownBy: request.call.sender)?.request.call
    .interrupt(Refusal(reason))
  request.call.answer()
}
