import FingerKeyCTAPHID

/// A series of packets for the passkey device. Each is its first eight bytes; the rest of it is filled in.
enum FuzzedHIDReports: FuzzedParser {
  private static let headerSize: Int = 8

  static var binarySeeds: [[UInt8]] {
    let hello = HIDMessage(.initialize, [1, 2, 3, 4, 5, 6, 7, 8], on: .max)
    let long = [UInt8](repeating: 1, count: 300)
    let conversations = [
      [hello, HIDMessage(.ping, long, on: 1), HIDMessage(.cbor, long, on: 1), HIDMessage(.cancel, [], on: 1)],
      [hello, hello, HIDMessage(.cbor, [4], on: 2), HIDMessage(.cbor, long, on: 1), HIDMessage(.cancel, [], on: 1)],
    ]
    return conversations.map { $0.flatMap(\.reports).flatMap { $0.prefix(headerSize) } }
  }

  static func invariantHolds(for input: [UInt8]) -> Bool {
    var framing = HIDFraming()
    var isBusy = false
    for start in stride(from: 0, to: input.count, by: headerSize) {
      var report = Array(input[start...].prefix(headerSize))
      // The last byte of the header also says what the owner does next.
      let ownersStep = report.last
      report += [UInt8](repeating: 0, count: HIDReport.size - report.count)
      for action in framing.receive(report) {
        guard isSound(action, isBusy: &isBusy) else { return false }
      }
      guard framing.bytesInTransfer ?? 0 < HIDReport.largestPayload else { return false }

      if ownersStep == 0xFF {
        _ = framing.timeOut()
      } else if ownersStep == 0 {
        framing.finishRequest()
        isBusy = false
      }
    }
    return true
  }

  /// There is one request at a time, only that is ended, and each reply fits its packets.
  private static func isSound(_ action: HIDFraming.Action, isBusy: inout Bool) -> Bool {
    switch action {
    case .startRequest(let payload, _):
      defer { isBusy = true }
      return !isBusy && (1...HIDReport.largestPayload).contains(payload.count)
    case .cancelRequest, .abandonRequest:
      return isBusy
    case .send(let message):
      return message.payload.count <= HIDReport.largestPayload && message.reports.allSatisfy { $0.count == 64 }
    }
  }
}
