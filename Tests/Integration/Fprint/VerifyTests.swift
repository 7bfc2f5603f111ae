import FingerKeyDBus
import FingerKeySystem
import FingerKeyTestSupport
import Fprint
import Glibc
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct VerifyTests {
  private func withFinger(_ body: @EventLoop (Bench) async throws -> Void) async throws {
    try await Bench.run { bench in
      try await bench.enroll()
      try await body(bench)
    }
  }

  @Test func onlyTheUsersOwnFingerMatches() async throws {
    try await Bench.run { bench in
      try await bench.enroll(touch: "bob's", for: "bob")
      await #expect(throws: FprintError(.notEnrolled)) { try await bench.verifying() }
      try await bench.enroll()
      try await bench.enroll(.leftThumb, touch: "thumb")
      #expect(try await bench.verify(touch: "index") == .match)
      #expect(try await bench.verify(touch: "thumb") == .match)
      #expect(try await bench.verify(touch: "bob's") == .noMatch)
      #expect(try await bench.verify(.rightIndex, touch: "thumb") == .noMatch)
    }
  }

  @Test func aReaderThatTakesOnlyOneFingerNamesIt() async throws {
    try await Bench.run(readers: [.plain]) { bench in
      for finger in [Finger.leftThumb, .rightIndex] {
        try await bench.enroll(finger, touch: finger.rawValue, on: .plain)
      }
      let call = try await bench.verifying(on: .plain)
      let named = try #require([Finger.leftThumb, .rightIndex].first { call.heard == [.waiting(for: $0)] })
      try bench.reader(.plain).touch(named.rawValue)
      #expect(try await call.value == .match)
    }
  }

  @Test func aBadScanIsAHintAndTheScanGoesOn() async throws {
    try await withFinger { bench in
      let call = try await bench.verifying()
      for (code, hint) in [ScanHint.tryAgain, .swipeTooShort, .notCentered, .liftAndRetry].enumerated() {
        try bench.chip.send("RETRY \(code)")
        #expect(await call.next() == .retry(hint))
      }
      try bench.chip.touch("index")
      #expect(try await call.value == .match)
    }
  }

  @Test func aFaultIsNoResultAndTheReaderComesBack() async throws {
    try await withFinger { bench in
      for code in [0, 1, 2, 3, 4, 5, 6, 8, 9] {
        let call = try await bench.verifying()
        try bench.chip.send("ERROR \(code)")
        await #expect(throws: FprintError(code == 5 ? .disconnected : .readerFault)) { try await call.value }
      }
      #expect(try await bench.verify(touch: "index") == .match)
    }
  }

  @Test func aPrintMissingFromTheChipIsNoMatch() async throws {
    try await withFinger { bench in
      let call = try await bench.verifying()
      try bench.chip.send("ERROR 7")
      #expect(try await call.value == .noMatch)
    }
  }

  @Test func cancellingOrTimingOutIsNoMissAndGivesTheClaimBack() async throws {
    try await withFinger { bench in
      let call = try await bench.verifying()
      call.cancel()
      await #expect(throws: FprintError(.cancelled)) { try await call.value }
      await #expect(throws: FprintError(.timedOut)) {
        try await bench.client.verify(on: bench.listed(), for: "alice", timeout: .milliseconds(1))
      }
      #expect(try await bench.verify(touch: "index") == .match)
    }
  }

  @Test func aSecondScanIsBusyAndLeavesTheFirstAlone() async throws {
    try await withFinger { bench in
      let first = try await bench.verifying()
      await #expect(throws: FprintError(.busy)) { try await bench.verifying() }
      try bench.chip.touch("index")
      #expect(try await first.value == .match)
    }
  }

  @Test func fprintdDyingEndsTheScan() async throws {
    try await withFinger { bench in
      let call = try await bench.verifying()
      bench.fprintd?.kill()
      await #expect(throws: FprintError(.stopped)) { try await call.value }
    }
  }

  @Test func signalsFromAnyoneButTheirRightfulSenderAreIgnored() async throws {
    try await withFinger { bench in
      let (call, other) = (try await bench.verifying(), try bench.connect())
      let match: [BusValue] = [.string("verify-match"), .bool(true)]
      try other.broadcast("VerifyStatus", from: StandIn.device, match)
      var reached = 0
      for name in try #require(try await other.call("ListNames", on: .driver)[0]?.strings) where name.hasPrefix(":") {
        let pid = try? await other.call("GetConnectionUnixProcessID", on: .driver, [.string(name)])[0]?.integer
        guard pid == Int(getpid()) else { continue }
        let signals: [(String, BusTarget, [BusValue])] = [
          ("VerifyStatus", StandIn.device, match), ("PrepareForSleep", .logind, [.bool(true)]),
          ("NameOwnerChanged", .driver, [.string(StandIn.name), .string(":1.1"), .string("")]),
        ]
        for (member, source, values) in signals {
          other.emit(member, to: BusTarget(name: name, path: source.path, interface: source.interface), values)
        }
        reached += 1
      }
      try await other.call("GetId", on: .driver)
      #expect(reached == 2, "the scan's connection and our own")
      try bench.chip.touch("wrong")
      #expect(try await call.value == .noMatch)
    }
  }
}
