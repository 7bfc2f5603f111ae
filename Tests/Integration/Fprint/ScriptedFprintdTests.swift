import FingerKeyDBus
import FingerKeySystem
import FingerKeyTestSupport
import Fprint
import Testing

/// Tests with a scripted fprintd, for behavior that the real one cannot be made to show.
@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct ScriptedFprintdTests {
  private func withStandIn(
    _ body: @EventLoop (Bench, StandIn, Reader) async throws -> Void
  ) async throws {
    try await Bench.run(readers: nil) { bench in
      let fprintd = try await StandIn(on: bench)
      let readers = try await bench.client.readers()
      let reader = try #require(readers.first)
      try await body(bench, fprintd, reader)
    }
  }

  @Test func onlyAnExactFinalMatchCounts() async throws {
    try await withStandIn { bench, fprintd, reader throws in
      let match = BusValue.string("verify-match")
      fprintd.whenArmed = { try fprintd.status("verify-match") }
      #expect(try await bench.client.verify(on: reader) == .match)

      let invalidStatuses: [[BusValue]] = [
        [],
        [match],
        [match, .uint32(1)],
        [match, .bool(true), match],
        [.string("verify-match "), .bool(true)],
        [.string("verify-matched"), .bool(true)],
        [.string("enroll-completed"), .bool(true)],
      ]
      for values in invalidStatuses {
        fprintd.whenArmed = {
          try fprintd.bus.broadcast("VerifyStatus", from: StandIn.device, values)
        }
        await #expect(throws: FprintError(.readerFault), "\(values)") {
          try await bench.client.verify(on: reader)
        }
      }
    }
  }

  @Test func aStatusThatIsNotFinalIsOnlyAHint() async throws {
    try await withStandIn { bench, fprintd, reader throws in
      fprintd.before["VerifyStart"] = {
        for status in ["verify-too-fast", "verify-new", "verify-match"] {
          try fprintd.status(status, done: false)
        }
        try fprintd.status("verify-no-match")
      }
      let call = Verifying { try await bench.client.verify(on: reader, progress: $0) }
      await call.next { _ in false }
      #expect(call.received == [.retry(.tooFast), .retry(.tryAgain), .retry(.tryAgain)])
      #expect(try await call.value == .noMatch)
    }
  }

  @Test func aMatchFromBeforeTheClaimOrFromAnotherReaderIsIgnored() async throws {
    try await withStandIn { bench, fprintd, reader throws in
      fprintd.before["Claim"] = { try fprintd.status("verify-match") }
      fprintd.before["VerifyStart"] = {
        let otherReader = BusTarget(
          name: StandIn.name,
          path: StandIn.device.path + "1",
          interface: StandIn.device.interface)
        let match: [BusValue] = [.string("verify-match"), .bool(true)]
        try fprintd.bus.broadcast("VerifyStatus", from: otherReader, match)
        try fprintd.status("verify-no-match")
      }
      #expect(try await bench.client.verify(on: reader) == .noMatch)
      #expect(fprintd.calls == ["Claim", "VerifyStart", "VerifyStop", "Release"])
    }
  }

  @Test(arguments: [true, false])
  func aMatchBeforeTheStartIsConfirmedRestartsTheScan(isAnnounced: Bool) async throws {
    try await withStandIn { bench, fprintd, reader throws in
      fprintd.before["VerifyStart"] = {
        fprintd.before["VerifyStart"] = { try fprintd.status("verify-no-match") }
        if isAnnounced {
          try fprintd.emit("VerifyFingerSelected", .string("any"))
        }
        try fprintd.status("verify-match")
      }
      #expect(try await bench.client.verify(on: reader) == .noMatch)
      let oneScan = ["VerifyStart", "VerifyStop"]
      let expectedCalls = ["Claim"] + oneScan + oneScan + ["Release"]
      #expect(fprintd.calls == expectedCalls)
    }
  }

  @Test func aMatchBeforeTheScanIsAnnouncedDoesNotCount() async throws {
    try await withStandIn { bench, fprintd, reader throws in
      fprintd.announcesScans = false
      fprintd.whenArmed = {
        fprintd.whenArmed = { try fprintd.status("verify-no-match") }
        try fprintd.status("verify-match")
      }
      #expect(try await bench.client.verify(on: reader) == .noMatch)
    }
  }

  @Test func otherSignalsDoNotExtendTheTimeOutOfAnEnrollment() async throws {
    try await withStandIn { bench, fprintd, reader throws in
      let changes: BusValue = .dictionary(["finger-present": .bool(true)])
      let noise = EventLoop.start {
        while !Task.isCancelled {
          try? fprintd.emit("PropertiesChanged", .string(""), changes)
          await EventLoop.sleep(for: .milliseconds(50))
        }
      }
      defer { noise.cancel() }
      await #expect(throws: FprintError(.timedOut)) {
        try await bench.client.enroll(.leftThumb, on: reader, patience: .seconds(1))
      }
    }
  }

  @Test func aMatchAtTheSameTimeAsACancelDoesNotCount() async throws {
    try await withStandIn { bench, fprintd, reader in
      let call = Verifying { try await bench.client.verify(on: reader, progress: $0) }
      await call.next()
      try fprintd.status("verify-match")
      call.cancel()
      await #expect(throws: FprintError(.cancelled)) {
        try await call.value
      }
    }
  }

  @Test func everyErrorOfTheStartIsReportedAndTheMatchDoesNotCount() async throws {
    let errors: [String: FprintError.Kind] = [
      "ClaimDevice": .busy,
      "AlreadyInUse": .busy,
      "Internal": .readerFault,
      "PermissionDenied": .permissionDenied,
      "NoEnrolledPrints": .notEnrolled,
      "NoActionInProgress": .readerFault,
      "InvalidFingername": .readerFault,
      "NoSuchDevice": .noReader,
      "PrintsNotDeleted": .notDeleted,
      "PrintsNotDeletedFromDevice": .notDeletedFromReader,
      "FingerAlreadyEnrolled": .alreadyEnrolled,
      "SomethingNew": .readerFault,
    ]
    try await withStandIn { bench, fprintd, reader in
      fprintd.before["VerifyStart"] = { try fprintd.status("verify-match") }
      for (name, kind) in errors {
        fprintd.errors["VerifyStart"] = name
        await #expect(throws: FprintError(kind), "\(name)") {
          try await bench.client.verify(on: reader)
        }
        #expect(fprintd.calls.last == "Release")
      }
    }
  }

  @Test func anFprintdThatFreezesDuringAScanIsReportedBeforeTheScanTimesOut() async throws {
    try await withStandIn { bench, fprintd, reader throws in
      fprintd.whenArmed = { fprintd.isHung = true }
      await #expect(throws: FprintError(frozen: .fprintd)) {
        try await bench.client.verify(on: reader, timeout: .seconds(10))
      }
    }
  }

  @Test func openFprintdIsRecognised() async throws {
    try await Bench.run(readers: nil) { bench in
      _ = try await StandIn(on: bench, isOpenFprintd: true)
      #expect(try await bench.client.isOpenFprintd())
    }
  }
}
