import FingerKeyDBus
import FingerKeySystem
import FingerKeyTestSupport
import Fprint
import Glibc
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct VerifyTests {
  /// Runs `body` on a bench where alice's right index finger is enrolled.
  private func withFinger(_ body: @EventLoop (Bench) async throws -> Void) async throws {
    try await Bench.run { bench in
      try await bench.enroll()
      try await body(bench)
    }
  }

  @Test func onlyTheUsersOwnFingerMatches() async throws {
    try await Bench.run { bench in
      try await bench.enroll(touch: "bob's", for: "bob")
      await #expect(throws: FprintError(.notEnrolled)) {
        try await bench.verifying()
      }
      try await bench.enroll()
      try await bench.enroll(.leftThumb, touch: "thumb")
      #expect(try await bench.verify(touch: "index") == .match)
      #expect(try await bench.verify(touch: "thumb") == .match)
      #expect(try await bench.verify(touch: "bob's") == .noMatch)
      #expect(try await bench.verify(.rightIndex, touch: "thumb") == .noMatch)
    }
  }

  @Test func aReaderThatAcceptsOnlyOneFingerNamesIt() async throws {
    try await Bench.run(readers: [.plain]) { bench in
      let fingers: [Finger] = [.leftThumb, .rightIndex]
      for finger in fingers {
        try await bench.enroll(finger, touch: finger.rawValue, on: .plain)
      }
      let call = try await bench.verifying(on: .plain)
      let named = try #require(fingers.first { call.received == [.waiting(for: $0)] })
      try bench.reader(.plain).touch(named.rawValue)
      #expect(try await call.value == .match)
    }
  }

  @Test func anUnusableTouchGivesAHintAndTheScanContinues() async throws {
    try await withFinger { bench in
      let call = try await bench.verifying()
      for retry in LibfprintRetry.allCases {
        try bench.chip.send(retry.command)
        #expect(await call.next() == .retry(retry.expectedHint))
      }
      try bench.chip.touch("index")
      #expect(try await call.value == .match)
    }
  }

  @Test func aFaultIsAnErrorAndTheReaderWorksAfterwards() async throws {
    let faults: [(LibfprintError, FprintError.Kind)] = [
      (.general, .readerFault),
      (.notSupported, .readerFault),
      (.notOpen, .readerFault),
      (.alreadyOpen, .readerFault),
      (.busy, .readerFault),
      (.protocolError, .disconnected),
      (.dataInvalid, .readerFault),
      (.dataFull, .readerFault),
      (.dataDuplicate, .readerFault),
    ]
    try await withFinger { bench in
      for (fault, expected) in faults {
        let call = try await bench.verifying()
        try bench.chip.send(fault.command)
        await #expect(throws: FprintError(expected)) {
          try await call.value
        }
      }
      #expect(try await bench.verify(touch: "index") == .match)
    }
  }

  @Test func aPrintMissingFromTheChipDoesNotMatch() async throws {
    try await withFinger { bench in
      let call = try await bench.verifying()
      try bench.chip.send(LibfprintError.dataNotFound.command)
      #expect(try await call.value == .noMatch)
    }
  }

  @Test func aCancelOrATimeOutIsNotANoMatchAndReleasesTheReader() async throws {
    try await withFinger { bench in
      let call = try await bench.verifying()
      call.cancel()
      await #expect(throws: FprintError(.cancelled)) {
        try await call.value
      }
      await #expect(throws: FprintError(.timedOut)) {
        try await bench.client.verify(
          on: bench.listed(),
          for: "alice",
          timeout: .milliseconds(1))
      }
      #expect(try await bench.verify(touch: "index") == .match)
    }
  }

  @Test func aSecondScanIsBusyAndDoesNotDisturbTheFirst() async throws {
    try await withFinger { bench in
      let first = try await bench.verifying()
      await #expect(throws: FprintError(.busy)) {
        try await bench.verifying()
      }
      try bench.chip.touch("index")
      #expect(try await first.value == .match)
    }
  }

  @Test func theScanEndsWhenFprintdIsKilled() async throws {
    try await withFinger { bench in
      let call = try await bench.verifying()
      bench.fprintd?.kill()
      await #expect(throws: FprintError(.stopped)) {
        try await call.value
      }
    }
  }

  @Test func signalsFromTheWrongSenderAreIgnored() async throws {
    try await withFinger { bench in
      let call = try await bench.verifying()
      let forger = try bench.connect()
      let match: [BusValue] = [.string("verify-match"), .bool(true)]
      let fprintdHasGone: [BusValue] = [.string(StandIn.name), .string(":1.1"), .string("")]
      let signals: [(member: String, source: BusTarget, values: [BusValue])] = [
        ("VerifyStatus", StandIn.device, match),
        ("PrepareForSleep", .logind, [.bool(true)]),
        ("NameOwnerChanged", .messageBus, fprintdHasGone),
      ]

      try forger.broadcast("VerifyStatus", from: StandIn.device, match)
      let connections = try await connectionsOfThisProcess(on: forger)
      for name in connections {
        for signal in signals {
          let target = BusTarget(
            name: name,
            path: signal.source.path,
            interface: signal.source.interface)
          forger.emit(signal.member, to: target, signal.values)
        }
      }
      // The bus answers only after it has routed the signals.
      try await forger.call("GetId", on: .messageBus)
      #expect(connections.count == 2, "the scan's connection and our own")

      try bench.chip.touch("wrong")
      #expect(try await call.value == .noMatch)
    }
  }

  /// The unique names of the connections that the test process has to the bench's bus.
  private func connectionsOfThisProcess(on bus: Bus) async throws -> [String] {
    let listing = try await bus.call("ListNames", on: .messageBus)
    let names = try #require(listing[0]?.strings)
    var ownNames: [String] = []
    for name in names where name.hasPrefix(":") {
      let reply = try? await bus.call("GetConnectionUnixProcessID", on: .messageBus, [.string(name)])
      if reply?[0]?.integer == Int(getpid()) {
        ownNames.append(name)
      }
    }
    return ownNames
  }
}
