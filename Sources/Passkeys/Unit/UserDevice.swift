import FingerKeyCTAP
import FingerKeyCTAPHID
import FingerKeySystem

/// The device as one session has it: it passes requests from the HID transport to the authenticator.
///
/// Nothing in it outlives that session's time in front.
@EventLoop
final class UserDevice {
  private static let keepAliveInterval: Duration = .milliseconds(100)
  /// How long the next packet of a message may take.
  private static let packetTimeout: Duration = .seconds(1)

  private let uhid: UHID
  private let service: ServiceClient
  private let authenticator: Authenticator
  private var framing: HIDFraming = HIDFraming()
  private var packetTimer: Watch?
  private var keepAliveTimer: Watch?
  private var requestTask: Task<Void, Never>?
  /// Whether the client of the request under way still wants its reply.
  private var sendsReply: Bool = false

  /// Fails if libcrypto does.
  init?(for session: ActiveSession, on uhid: UHID) {
    service = ServiceClient(uid: session.uid)
    guard let authenticator = Authenticator(service: service) else { return nil }
    self.uhid = uhid
    self.authenticator = authenticator
  }

  func receive(_ report: [UInt8]) {
    let sizeBefore = framing.bytesInTransfer
    perform(framing.receive(report))
    // Another client's packets must not keep a stalled transfer alive.
    guard framing.bytesInTransfer != sizeBefore else { return }
    packetTimer.take()?.cancel()
    guard framing.bytesInTransfer != nil else { return }
    packetTimer = Watch(at: timeSinceBoot() + Self.packetTimeout) {
      self.perform(self.framing.timeOut())
    }
  }

  /// Ends whatever the clients have begun. Nothing is sent after this until a new report arrives.
  func dropClients() {
    packetTimer.take()?.cancel()
    _ = framing.timeOut()
    abandonRequest()
    authenticator.forgetResults()
    if requestTask == nil {
      service.disconnect()
    }
  }

  func forgetResults() {
    authenticator.forgetResults()
  }

  private func perform(_ actions: [HIDFraming.Action]) {
    for action in actions {
      switch action {
      case .send(let message): send(message)
      case .startRequest(let request, let channel): start(request, on: channel)
      case .cancelRequest: requestTask?.cancel()
      case .abandonRequest: abandonRequest()
      }
    }
  }

  private func start(_ request: [UInt8], on channel: UInt32) {
    sendsReply = true
    scheduleKeepAlive(on: channel)
    requestTask = EventLoop.start { [self] in
      let reply = await authenticator.respond(to: request, on: channel)
      keepAliveTimer.take()?.cancel()
      requestTask = nil
      framing.finishRequest()
      if sendsReply {
        send(HIDMessage(.cbor, reply, on: channel))
      } else {
        // The touch may have come just before the client left.
        authenticator.forgetResults()
        service.disconnect()
      }
    }
  }

  private func abandonRequest() {
    sendsReply = false
    keepAliveTimer.take()?.cancel()
    requestTask?.cancel()
  }

  private func scheduleKeepAlive(on channel: UInt32) {
    keepAliveTimer = Watch(at: timeSinceBoot() + Self.keepAliveInterval) { [self] in
      let status: HIDMessage.KeepAliveStatus = authenticator.isWaitingForUser ? .waitingForUser : .processing
      send(HIDMessage(.keepAlive, [status.rawValue], on: channel))
      scheduleKeepAlive(on: channel)
    }
  }

  /// A client notices a lost report itself.
  private func send(_ message: HIDMessage) {
    for report in message.reports {
      try? uhid.send(report)
    }
  }
}
