import FingerKeySystem
import FingerKeyTestSupport
import Fprint
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct ReaderTests {
  @Test(arguments: [[], [.chip], [.chip, .plain]] as [[VirtualReader.Model]])
  func everyReaderIsListed(models: [VirtualReader.Model]) async throws {
    try await Bench.run(readers: models) { bench in
      let readers = try await bench.client.readers()
      #expect(Set(readers.map(\.name)).count == models.count)
      for reader in readers {
        #expect(reader.name.hasPrefix("Virtual device"))
        #expect(reader.isSwipe)
      }
      #expect(try await !bench.client.isOpenFprintd())
    }
  }

  @Test func anUnpluggedReaderEndsTheScanAndIsNoLongerListed() async throws {
    try await Bench.run { bench in
      try await bench.enroll()
      var changes = bench.client.watchReaders().makeAsyncIterator()
      let firstList = try await changes.next(isolation: #isolation)
      let reader = try #require(firstList?.first)
      let call = try await bench.verifying()

      try bench.chip.send("UNPLUG")
      let error = await #expect(throws: FprintError.self) {
        try await call.value
      }
      // fprintd distinguishes an unplugged reader from other faults since 1.94.5.
      #expect([.readerFault, .disconnected].contains(error?.kind))
      #expect(try await changes.next(isolation: #isolation) == [])
      await #expect(throws: FprintError(.noReader)) {
        try await bench.client.fingers(on: reader, of: "alice")
      }
    }
  }

  @Test func aReaderIsFoundAgainAfterFprintdRestarts() async throws {
    try await Bench.run { bench in
      try await bench.enroll()
      let reader = try await bench.listed()
      bench.fprintd?.kill()
      try await bench.startFprintd([.chip, .plain])
      #expect(try await bench.client.fingers(on: reader, of: "alice") == [.rightIndex])
    }
  }

  @Test func aMissingFprintdOrBusIsUnavailable() async throws {
    try await Bench.run(readers: nil) { bench in
      await #expect(throws: FprintError(.unavailable)) {
        try await bench.client.readers()
      }
      await #expect(throws: FprintError(.unavailable)) {
        for try await _ in bench.client.watchReaders() {}
      }
      let noBus = Fprintd(busAddress: "unix:path=" + bench.folder["none"])
      await #expect(throws: FprintError(.unavailable)) {
        try await noBus.readers()
      }
    }
  }

  @Test func anFprintdThatIsNotRootIsNotTrusted() async throws {
    try await Bench.run(readers: nil) { bench in
      try await bench.startFprintd([.chip], as: nobody)
      await #expect(throws: FprintError(.untrusted)) {
        try await bench.client.readers()
      }
    }
  }

  @Test func withoutPolkitPermissionIsDenied() async throws {
    try await Bench.run { bench throws in
      #expect(try await bench.fingers() == [])
      bench.polkitd?.kill()
      await #expect(throws: FprintError(.permissionDenied)) {
        try await bench.enroll()
      }
    }
  }

  @Test func aNameThatCouldLeadOutOfThePrintStoreIsRefused() async throws {
    try await Bench.run { bench in
      for user in ["", ".", "..", "a/b"] {
        await #expect(throws: FprintError(.invalidUser)) {
          try await bench.fingers(of: user)
        }
        await #expect(throws: FprintError(.invalidUser)) {
          try await bench.enroll(for: user)
        }
      }
    }
  }
}
