import FingerKeyCTAPHID
import Testing

struct HIDFramingTests {
  private let nonce: [UInt8] = [1, 2, 3, 4, 5, 6, 7, 8]
  private let long = [UInt8](repeating: 9, count: 200)

  /// It has given out the channels 1 and 2.
  private func makeFraming() -> HIDFraming {
    var framing = HIDFraming()
    _ = framing.receive(all: HIDMessage(.initialize, nonce, on: .max))
    _ = framing.receive(all: HIDMessage(.initialize, nonce, on: .max))
    return framing
  }

  private func error(_ error: HIDMessage.TransportError, on channel: UInt32) -> [HIDFraming.Action] {
    [.send(HIDMessage(error, on: channel))]
  }

  @Test func eachClientGetsAChannelOfItsOwn() {
    var framing = makeFraming()
    let reply = HIDMessage(.initialize, nonce + [0, 0, 0, 3, 2, 1, 0, 0, 0x0C], on: .max)
    #expect(framing.receive(all: HIDMessage(.initialize, nonce, on: .max)) == [.send(reply)])
    for channel in [0, 4, UInt32.max] {
      #expect(framing.receive(all: HIDMessage(.ping, [], on: channel)) == error(.invalidChannel, on: channel))
    }
  }

  @Test(arguments: [0, 57, 58, 116, 117, 7609])
  func aMessageOfAnyAllowedSizeArrivesWhole(size: Int) {
    var framing = makeFraming()
    let ping = HIDMessage(.ping, (0..<size).map { UInt8(truncatingIfNeeded: $0) }, on: 1)
    #expect(framing.receive(all: ping) == [.send(ping)])
  }

  @Test func aLargerOneIsRefusedAtItsFirstPacket() {
    var framing = makeFraming()
    let reports = HIDMessage(.cbor, [UInt8](repeating: 0, count: 7610), on: 1).reports
    #expect(framing.receive(reports[0]) == error(.invalidLength, on: 1))
    #expect(framing.receive(reports[1]) == [])
    #expect(framing.bytesInTransfer == nil)
  }

  @Test func anotherClientDoesNotDisturbATransfer() {
    var framing = makeFraming()
    let own = HIDMessage(.cbor, long, on: 1).reports
    #expect(framing.receive(own[0]) == [])
    #expect(framing.receive(all: HIDMessage(.cbor, long, on: 2)) == error(.channelBusy, on: 2))
    #expect(framing.receive(all: HIDMessage(.cancel, [], on: 2)) == [])
    #expect(own.dropFirst().flatMap { framing.receive($0) } == [.startRequest(long, channel: 1)])
  }

  @Test func aTransferThatStallsOrSkipsAPacketEnds() {
    var framing = makeFraming()
    let reports = HIDMessage(.cbor, long, on: 1).reports
    _ = framing.receive(reports[0])
    #expect(framing.timeOut() == error(.timeout, on: 1))
    for wrongReport in [reports[0], reports[2]] {
      #expect(framing.receive(reports[0]) == [])
      #expect(framing.receive(wrongReport) == error(.invalidSequence, on: 1))
    }
    #expect(framing.timeOut() == [])
  }

  @Test func onlyItsOwnClientEndsARequest() {
    var framing = makeFraming()
    #expect(framing.receive(all: HIDMessage(.cbor, [4], on: 1)) == [.startRequest([4], channel: 1)])
    #expect(framing.receive(all: HIDMessage(.cbor, [4], on: 2)) == error(.channelBusy, on: 2))
    #expect(framing.receive(all: HIDMessage(.cancel, [], on: 2)) == [])
    #expect(framing.receive(all: HIDMessage(.initialize, nonce, on: 2)).count == 1)
    #expect(framing.receive(all: HIDMessage(.cancel, [], on: 1)) == [.cancelRequest])
    #expect(framing.receive(all: HIDMessage(.initialize, nonce, on: 1)).first == .abandonRequest)

    framing.finishRequest()
    #expect(framing.receive(all: HIDMessage(.cbor, [4], on: 2)) == [.startRequest([4], channel: 2)])
  }
}

extension HIDFraming {
  fileprivate mutating func receive(all message: HIDMessage) -> [Action] {
    message.reports.flatMap { receive($0) }
  }
}
