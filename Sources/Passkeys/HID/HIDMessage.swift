/// A whole message of CTAP's USB transport (CTAP 2.1, section 11.2).
package struct HIDMessage: Equatable, Sendable {
  package enum Command: UInt8, Sendable {
    case ping = 0x01
    case initialize = 0x06
    case cbor = 0x10
    case cancel = 0x11
    case keepAlive = 0x3B
    case error = 0x3F
  }

  package enum TransportError: UInt8, Sendable {
    case invalidCommand = 0x01
    case invalidLength = 0x03
    case invalidSequence = 0x04
    case timeout = 0x05
    case channelBusy = 0x06
    case invalidChannel = 0x0B
  }

  package enum KeepAliveStatus: UInt8, Sendable {
    case processing = 1
    case waitingForUser = 2
  }

  package let channel: UInt32
  package let command: Command
  package let payload: [UInt8]

  package init(_ command: Command, _ payload: [UInt8], on channel: UInt32) {
    self.channel = channel
    self.command = command
    self.payload = payload
  }

  package init(_ error: TransportError, on channel: UInt32) {
    self.init(.error, [error.rawValue], on: channel)
  }

  /// The reports that carry the message. Its payload must not exceed `HIDReport.largestPayload`.
  package var reports: [[UInt8]] {
    let first = HIDReport.Content.first(command: command.rawValue, length: payload.count)
    var reports = [HIDReport(first, data: payload.prefix(HIDReport.firstDataSize), on: channel)]
    var rest = payload.dropFirst(HIDReport.firstDataSize)
    while !rest.isEmpty {
      let next = HIDReport.Content.next(sequence: UInt8(truncatingIfNeeded: reports.count - 1))
      reports.append(HIDReport(next, data: rest.prefix(HIDReport.nextDataSize), on: channel))
      rest = rest.dropFirst(HIDReport.nextDataSize)
    }
    return reports.map(\.bytes)
  }
}
