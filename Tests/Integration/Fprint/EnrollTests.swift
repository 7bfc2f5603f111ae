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
      for done in 0..<stages {
        #expect(await call.next() == .waiting(done: done, stages: stages))
        for (code, hint) in [ScanHint.tryAgain, .swipeTooShort, .notCentered, .liftAndRetry].enumerated()
        where done == 2 {
          try bench.reader(model).send("RETRY \(code)")
          #expect(await call.next() == .retry(hint))
        }
        try bench.reader(model).touch("ring")
      }
      try await call.value
      #expect(try await bench.client.fingers(on: bench.listed(model), of: "alice") == [.leftRing])
    }
  }

  @Test func aPrintIsReplacedOnlyWhenAsked() async throws {
    try await Bench.run { bench in
      try await bench.enroll()
      await #expect(throws: FprintError(.alreadyEnrolled)) { try await bench.enroll(touch: "other") }
      #expect(try await bench.verify(touch: "index") == .match)
      try await bench.enroll(touch: "other", replacing: true)
      #expect(try await bench.verify(touch: "other") == .match)
      #expect(try await bench.verify(touch: "index") == .noMatch)
    }
  }

  @Test func aFingerThatAnyoneHasEnrolledIsADuplicate() async throws {
    try await Bench.run { bench in
      try await bench.enroll()
      await #expect(throws: FprintError(.duplicate)) { try await bench.enroll(.leftThumb, for: "bob") }
      #expect(try await bench.fingers(of: "bob") == [])
    }
  }

  @Test(arguments: [(8, FprintError.Kind.storageFull), (5, .disconnected), (0, .readerFault)])
  func aFaultGivesItsCauseAndTheReaderBack(code: Int, expected: FprintError.Kind) async throws {
    try await Bench.run { bench in
      let call = bench.enrolling(.rightIndex)
      for command in ["SCAN index", "ERROR \(code)"] {
        await call.next()
        try bench.chip.send(command)
      }
      await #expect(throws: FprintError(expected)) { try await call.value }
      try await bench.enroll()
    }
  }

  @Test func anAbandonedEnrollmentStoresNothing() async throws {
    try await Bench.run { bench in
      let call = bench.enrolling(.rightIndex)
      await call.next()
      try bench.chip.touch("index")
      await call.next()
      call.cancel()
      await #expect(throws: FprintError(.cancelled)) { try await call.value }
      await #expect(throws: FprintError(.timedOut)) {
        try await bench.client.enroll(.rightIndex, on: bench.listed(), for: "alice", patience: .milliseconds(1))
      }
      #expect(try await bench.fingers() == [])
    }
  }

  @Test func deletingTakesOneFingerOrAllOfOneUser() async throws {
    try await Bench.run { bench in
      for finger in [Finger.rightLittle, .leftThumb, .rightIndex] {
        try await bench.enroll(finger, touch: finger.shortName)
      }
      try await bench.enroll(for: "bob")
      let (client, reader) = (bench.client, try await bench.listed())
      #expect(try await bench.fingers() == [.leftThumb, .rightIndex, .rightLittle])
      try await client.delete(.rightIndex, on: reader, of: "alice")
      #expect(try await bench.fingers() == [.leftThumb, .rightLittle])
      await #expect(throws: FprintError(.notEnrolled)) { try await client.delete(.rightIndex, on: reader, of: "alice") }
      try await client.deleteAll(on: reader, of: "alice")
      #expect(try await bench.fingers() == [])
      #expect(try await bench.fingers(of: "bob") == [.rightIndex])
    }
  }
}
