import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem

/// Who is asking for a touch, and what for. Its texts are safe to print.
package struct TouchRequest: Equatable, Sendable {
  /// A terminal has the prompt itself, so the desktop only mentions it.
  package let isInTerminal: Bool
  /// An executable's path or a Flatpak id. The service found this out itself.
  package let program: String
  package let isSandboxed: Bool
  package let kind: CredentialKind?
  /// The credential is being made, not used.
  package let creates: Bool
  /// These three are the caller's own words.
  package let app: String?
  package let service: String?
  package let reason: String?

  package init(_ fields: BusDictionary) {
    isInTerminal = fields["style"]?.string == "notification"
    program = fields["program"]?.string?.printable ?? ""
    isSandboxed = fields["sandboxed"]?.bool ?? false
    kind = fields["kind"]?.string.flatMap(CredentialKind.init(rawValue:))
    creates = fields["creates"]?.bool ?? false
    app = fields["app"]?.string?.printable
    service = fields["service"]?.string?.printable
    reason = fields["reason"]?.string?.printable
  }
}

/// The service's news for the programs on a desktop. It neither starts the service nor keeps it running.
@EventLoop
package final class DesktopFeed {
  package enum News: Equatable, Sendable {
    /// The status or the credentials may be different now.
    case changed
    case opened(id: UInt64, TouchRequest)
    case progress(id: UInt64, TouchProgress)
    /// With no refusal, the finger matched.
    case closed(id: UInt64, Refusal?)
    /// The service has gone, and its prompt with it.
    case serviceLeft
  }

  private let bus: Bus
  private let wantsPrompts: Bool
  private let report: @Sendable (News) -> Void
  /// The service's unique name. A call to that, unlike one to its well-known name, cannot start it.
  private var owner: String?

  /// `report` is called on the library's thread, for as long as the process lives.
  package init(prompts: Bool, report: @escaping @Sendable (News) -> Void)
    async throws(Refusal)
  {
    guard let bus = try? Bus(address: nil) else { throw Refusal(.serviceUnavailable) }
    (self.bus, wantsPrompts, self.report) = (bus, prompts, report)
    do throws(BusError) {
      try bus.watchOwners("arg0='\(ServiceLocations.bus)'") { self.follow($1.isEmpty ? nil : $1) }
      try bus.subscribe("sender='\(ServiceLocations.bus)',interface='\(ServiceLocations.interface)'") { self.hear($0) }
      try bus.onDisconnect { self.follow(nil) }
    } catch {
      bus.close()
      throw Refusal(.serviceUnavailable)
    }
    if let running = try? await bus.call("GetNameOwner", on: .driver, [.string(ServiceLocations.bus)])[0]?.string {
      follow(running)
    }
  }

  /// Ends the request behind a prompt. It is no miss.
  package func dismiss(_ id: UInt64, passwordChosen: Bool) async {
    guard let owner else { return }
    let options: BusDictionary = ["password-chosen": .bool(passwordChosen)]
    _ = try? await bus.call("Dismiss", on: .service(owner), [.uint64(id), .dictionary(options)])
  }

  private func follow(_ newOwner: String?) {
    guard newOwner != owner else { return }
    if exchange(&owner, with: newOwner) != nil { report(.serviceLeft) }
    guard let newOwner else { return }
    let call = bus.start("Subscribe", on: .service(newOwner), [.dictionary(["prompts": .bool(wantsPrompts)])])
    // The request that started the service may have changed something before we were heard.
    EventLoop.start { if (try? await call.reply()) != nil { self.report(.changed) } }
  }

  private func hear(_ signal: BusMessage) {
    guard signal.sender == owner else { return }
    if signal.member == "Changed" { return report(.changed) }
    guard signal.member == "Prompt", case .uint64(let id) = signal[0], let event = signal[1]?.string,
      let details = signal[2]?.dictionary
    else { return }
    switch event {
    case "opened": report(.opened(id: id, TouchRequest(details)))
    case "closed": report(.closed(id: id, Refusal(named: details["reason"], saying: details["message"])))
    default: if let progress = TouchProgress(event: event, details) { report(.progress(id: id, progress)) }
    }
  }
}
