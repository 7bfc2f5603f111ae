import FingerKeySystem
import FingerKeyTestSupport
import Fprint
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct EnrollTests {
  @Test(arguments: [(VirtualReader.Model.chip, 6), (.plain, 5)])
  func eachStageAndHintIsReported(model: VirtualReader.Model, stages: Int) async throws {
    try await Bench.run(readers: [model]) { bench in
      let call = bench.enrolling(.leftRing, on: model)
      let stageWithHints = 2
      for done in 0..<stages {
        #expect(await call.next() == .waiting(done: done, stages: stages))
        if done == stageWithHints {
          for retry in LibfprintRetry.allCases {
            try bench.reader(model).send(retry.command)
            #expect(await call.next() == .retry(retry.expectedHint))
          }
        }
        try bench.reader(model).touch("ring")
      }
      try await call.value
      let reader = try await bench.listed(model)
      #expect(try await bench.client.fingers(on: reader, of: "alice") == [.leftRing])
    }
  }

  @Test func aPrintIsReplacedOnlyWhenAsked() async throws {
    try await Bench.run { bench in
      try await bench.enroll()
      await #expect(throws: FprintError(.alreadyEnrolled)) {
        try await bench.enroll(touch: "other")
      }
      #expect(try await bench.verify(touch: "index") == .match)

      try await bench.enroll(touch: "other", replacing: true)
      #expect(try await bench.verify(touch: "other") == .match)
      #expect(try await bench.verify(touch: "index") == .noMatch)
    }
  }

  @Test func aFingerThatAnyoneHasEnrolledIsADuplicate() async throws {
    try await Bench.run { bench in
      try await bench.enroll()
      await #expect(throws: FprintError(.duplicate)) {
        try await bench.enroll(.leftThumb, for: "bob")
      }
      #expect(try await bench.fingers(of: "bob") == [])
    }
  }

  @Test(arguments: [
    (LibfprintError.dataFull, FprintError.Kind.storageFull),
    (.protocolError, .disconnected),
    (.general, .readerFault),
  ])
  func aFaultIsReportedAndTheReaderIsReleased(
    fault: LibfprintError,
    expected: FprintError.Kind
  ) async throws {
    try await Bench.run { bench in
      let call = bench.enrolling(.rightIndex)
      for command in ["SCAN index", fault.command] {
        await call.next()
        try bench.chip.send(command)
      }
      await #expect(throws: FprintError(expected)) {
        try await call.value
      }
      try await bench.enroll()
    }
  }

  @Test func aCancelledOrTimedOutEnrollmentStoresNothing() async throws {
    try await Bench.run { bench in
      let call = bench.enrolling(.rightIndex)
      await call.next()
      try bench.chip.touch("index")
      await call.next()
      call.cancel()
      await #expect(throws: FprintError(.cancelled)) {
        try await call.value
      }
      await #expect(throws: FprintError(.timedOut)) {
        try await bench.client.enroll(
          .rightIndex,
          on: bench.listed(),
          for: "alice",
          patience: .milliseconds(1))
      }
      #expect(try await bench.fingers() == [])
    }
  }

  @Test func deletingRemovesOneFingerOrAllOfOneUser() async throws {
    try await Bench.run { bench in
      for finger in [Finger.rightLittle, .leftThumb, .rightIndex] {
        try await bench.enroll(finger, touch: finger.shortName)
      }
      try await bench.enroll(for: "bob")
      let client = bench.client
      let reader = try await bench.listed()
      #expect(try await bench.fingers() == [.leftThumb, .rightIndex, .rightLittle])

      try await client.delete(.rightIndex, on: reader, of: "alice")
      #expect(try await bench.fingers() == [.leftThumb, .rightLittle])
      await #expect(throws: FprintError(.notEnrolled)) {
        try await client.delete(.rightIndex, on: reader, of: "alice")
      }

      try await client.deleteAll(on: reader, of: "alice")
      #expect(try await bench.fingers() == [])
      #expect(try await bench.fingers(of: "bob") == [.rightIndex])
    }
  }
}
