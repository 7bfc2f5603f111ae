/// Puts reports together into requests, one at a time. It has no clock and does no input or output.
package struct HIDFraming: Sendable {
  package enum Action: Equatable, Sendable {
    case send(HIDMessage)
    /// The owner has to answer this CTAP request, and then call `finishRequest`.
    case startRequest([UInt8], channel: UInt32)
    /// The request under way is to end, with a reply.
    case cancelRequest
    /// The request under way is to end, without one.
    case abandonRequest
  }

  private struct Transfer {
    let channel: UInt32
    let command: HIDMessage.Command
    let length: Int
    var payload: [UInt8] = []
    var nextSequence: UInt8 = 0
  }

  private static let broadcastChannel: UInt32 = .max
  private static let nonceSize: Int = 8
  /// The version of the transport, three numbers for that of the device, and the capabilities: CBOR, and no U2F.
  private static let deviceDescription: [UInt8] = [2, 1, 0, 0, 0x04 | 0x08]

  /// Channels are given out in order, from 1.
  private var highestChannel: UInt32 = 0
  private var transfer: Transfer?
  private var requestChannel: UInt32?

  package init() {}

  /// How much of an unfinished message has arrived. If that stops growing, the owner calls `timeOut`.
  package var bytesInTransfer: Int? { transfer?.payload.count }

  package mutating func receive(_ bytes: [UInt8]) -> [Action] {
    guard let report = HIDReport(bytes) else { return [] }
    switch report.content {
    case .first(let command, let length):
      return receiveFirst(report, command: HIDMessage.Command(rawValue: command), length: length)
    case .next(let sequence):
      // A packet that continues nothing is ignored.
      guard let transfer, transfer.channel == report.channel else { return [] }
      guard sequence == transfer.nextSequence else { return failTransfer(.invalidSequence) }
      self.transfer?.nextSequence += 1
      return append(report.data)
    }
  }

  package mutating func timeOut() -> [Action] {
    failTransfer(.timeout)
  }

  package mutating func finishRequest() {
    requestChannel = nil
  }

  private mutating func receiveFirst(_ report: HIDReport, command: HIDMessage.Command?, length: Int) -> [Action] {
    let channel = report.channel
    let asksForChannel = channel == Self.broadcastChannel && command == .initialize
    guard asksForChannel || isAllocated(channel) else { return fail(.invalidChannel, on: channel) }
    // These two work while the device is busy.
    if command == .initialize { return initialize(channel, nonce: report.data.prefix(length), length: length) }
    if command == .cancel { return cancel(channel) }

    if transfer?.channel == channel { return failTransfer(.invalidSequence) }
    guard transfer == nil, requestChannel == nil else { return fail(.channelBusy, on: channel) }
    guard let command, command == .ping || command == .cbor else { return fail(.invalidCommand, on: channel) }
    guard length <= HIDReport.largestPayload else { return fail(.invalidLength, on: channel) }
    if command == .cbor, length == 0 { return fail(.invalidLength, on: channel) }

    transfer = Transfer(channel: channel, command: command, length: length)
    return append(report.data)
  }

  private mutating func append(_ data: ArraySlice<UInt8>) -> [Action] {
    guard var current = transfer.take() else { return [] }
    current.payload += data.prefix(current.length - current.payload.count)
    guard current.payload.count == current.length else {
      transfer = current
      return []
    }
    if current.command == .ping {
      return [.send(HIDMessage(.ping, current.payload, on: current.channel))]
    }
    requestChannel = current.channel
    return [.startRequest(current.payload, channel: current.channel)]
  }

  /// Gives out a channel, or ends whatever an existing one was doing.
  private mutating func initialize(_ channel: UInt32, nonce: ArraySlice<UInt8>, length: Int) -> [Action] {
    guard length == Self.nonceSize else { return fail(.invalidLength, on: channel) }
    var actions: [Action] = []
    var givenChannel = channel
    if channel == Self.broadcastChannel {
      highestChannel = min(highestChannel + 1, Self.broadcastChannel - 1)
      givenChannel = highestChannel
    }
    if transfer?.channel == channel {
      transfer = nil
    }
    if requestChannel == channel {
      actions.append(.abandonRequest)
    }
    var reply = Array(nonce)
    reply += HIDReport.bytes(ofChannel: givenChannel)
    reply += Self.deviceDescription
    return actions + [.send(HIDMessage(.initialize, reply, on: channel))]
  }

  /// A cancellation gets no reply of its own.
  private mutating func cancel(_ channel: UInt32) -> [Action] {
    if transfer?.channel == channel {
      transfer = nil
    }
    return requestChannel == channel ? [.cancelRequest] : []
  }

  private func isAllocated(_ channel: UInt32) -> Bool {
    channel > 0 && channel <= highestChannel
  }

  private mutating func failTransfer(_ error: HIDMessage.TransportError) -> [Action] {
    guard let failed = transfer.take() else { return [] }
    return fail(error, on: failed.channel)
  }

  private func fail(_ error: HIDMessage.TransportError, on channel: UInt32) -> [Action] {
    [.send(HIDMessage(error, on: channel))]
  }
}
