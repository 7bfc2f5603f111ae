import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem

/// The service's signals for the programs on a desktop.
///
/// It neither starts the service nor keeps it running.
@EventLoop
package final class DesktopFeed {
  package enum DesktopEvent: Equatable, Sendable {
    /// The status or the credentials may have changed.
    case changed
    case opened(id: UInt64, TouchRequest)
    case progress(id: UInt64, TouchProgress)
    /// The prompt has ended. If there is no refusal, the finger matched.
    case closed(id: UInt64, Refusal?)
    /// The service has exited, so its prompt has ended too.
    case serviceLeft
  }

  private static let passwordTimeout: Duration = .seconds(60)

  private let bus: Bus
  private let wantsPrompts: Bool
  private let report: @Sendable (DesktopEvent) -> Void
  /// The service's unique name. A call to it, unlike one to the well-known name, cannot start it.
  private var owner: String?
  /// What the event `refused` last said about an error.
  private var refusalMessages: [Message] = []

  /// `report` is called on the library's thread, for as long as the process runs.
  package init(prompts: Bool, report: @escaping @Sendable (DesktopEvent) -> Void) async throws(Refusal) {
    guard let bus = try? Bus(address: nil) else {
      throw Refusal(.serviceUnavailable)
    }
    self.bus = bus
    self.report = report
    wantsPrompts = prompts
    do throws(BusError) {
      let rule = "sender='\(ServiceLocations.bus)',interface='\(ServiceLocations.interface)'"
      try bus.watchServiceOwner { self.changeOwner(to: $0) }
      try bus.subscribe(rule) { self.receive($0) }
      try bus.onDisconnect { self.changeOwner(to: nil) }
    } catch {
      bus.close()
      throw Refusal(.serviceUnavailable)
    }
    if let runningOwner = await bus.serviceOwner() {
      changeOwner(to: runningOwner)
    }
  }

  /// Ends the request behind a prompt. That does not count as a failed attempt.
  package func dismiss(_ id: UInt64, passwordChosen: Bool) async {
    guard let owner else { return }
    var options = BusDictionary()
    options[option: .passwordChosen] = .bool(passwordChosen)
    _ = try? await bus.call(
      MethodName.dismiss.rawValue,
      on: .service(owner),
      [.uint64(id), .dictionary(options)])
  }

  /// Answers a prompt that asks for the account password. After a wrong one, the prompt stays open.
  package func givePassword(_ password: Secret, for id: UInt64) async throws(Refusal) {
    guard let owner else { throw Refusal(.serviceUnavailable) }
    do {
      try await bus.call(
        MethodName.givePassword.rawValue,
        on: .service(owner),
        [.uint64(id), .bytes(password), .dictionary([:])],
        timeout: Self.passwordTimeout)
    } catch {
      guard let reason = Reason(errorName: error.name) else { throw Refusal(.serviceUnavailable) }
      throw WireText(english: error.message, candidates: refusalMessages).refusal(reason)
    }
  }

  private func changeOwner(to newOwner: String?) {
    guard newOwner != owner else { return }
    let hadOwner = owner != nil
    owner = newOwner
    if hadOwner {
      report(.serviceLeft)
    }
    if let newOwner {
      subscribe(to: newOwner)
    }
  }

  private func subscribe(to owner: String) {
    var options = BusDictionary()
    options[option: .prompts] = .bool(wantsPrompts)
    let call = bus.start(
      MethodName.subscribe.rawValue,
      on: .service(owner),
      [.dictionary(options)])
    EventLoop.start {
      let reply = try? await call.reply()
      guard reply != nil else { return }
      // The request that started the service may have changed something before the subscription.
      self.report(.changed)
    }
  }

  private func receive(_ message: BusMessage) {
    // Anyone can send a signal.
    guard message.sender == owner else { return }
    if message.member == SignalName.changed.rawValue {
      report(.changed)
      return
    }
    if let progress = ProgressSignal(message), progress.event == .refused {
      refusalMessages = RefusedPayload(progress.details).messages
    }
    guard let signal = PromptSignal(message) else { return }
    switch signal.event {
    case .opened:
      report(.opened(id: signal.id, TouchRequest(signal.details)))
    case .closed:
      report(.closed(id: signal.id, ClosedPayload(signal.details).refusal))
    case .waiting, .retry, .miss:
      let payload = ProgressPayload(event: signal.event, signal.details)
      guard let progress = TouchProgress(payload) else { return }
      report(.progress(id: signal.id, progress))
    case .accepted, .interrupted, .resting, .refused:
      break
    }
  }
}
