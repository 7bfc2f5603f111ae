import FingerKey
import FingerKeyMessages
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct PromptContractTests {
  enum PromptEnder: CaseIterable {
    case lock
    case delete
    case revoke
  }

  @Test(arguments: Implementation.allCases)
  func eachMissIsReportedWithTheTriesLeft(implementation: Implementation) async throws {
    try await implementation.run { service in
      let call = try await service.play(.verify, with: ["wrong", "wrong", "index"])
      try await call.value
      #expect(call.received.map(\.kind) == [.waiting, .miss, .waiting, .miss, .waiting])
      #expect(call.received.map(\.triesLeft) == [3, 2, 2, 1, 1])

      let misses = call.received.filter { $0.kind == .miss }
      let expected = [ReaderMessage.miss(count: 2), ReaderMessage.miss(count: 1)]
      #expect(misses.map(\.message) == expected.map(\.text))
      #expect(misses.flatMap(\.details) == expected)
      #expect(try await service.misses == 0)
    }
  }

  @Test(arguments: Implementation.allCases)
  func attemptsCanOnlyLowerTheSetting(implementation: Implementation) async throws {
    try await implementation.run { service throws in
      let fingers = ["wrong", "wrong", "index"]
      #expect(await service.reason(.verify, with: fingers, .oneAttempt) == .tooManyAttempts)
      #expect(try await service.misses == 1)
      let manyAttempts = Prompt(reason: nil, attempts: 9)
      #expect(await service.reason(.verify, with: fingers, manyAttempts) == .tooManyAttempts)
      #expect(try await service.misses == 3)
      #expect(try await service.client.status().needsPassword)

      service.passTime(seconds: 29)
      #expect(await service.reason(.verify) == .tooManyAttempts)
      service.passTime(seconds: 1)
      #expect(await service.reason(.verify) == nil)
    }
  }

  @Test(arguments: Implementation.allCases)
  func aReaderIsChosenByPartOfItsName(implementation: Implementation) async throws {
    try await implementation.run { service in
      let name = try #require(try await service.client.status().readers.first)
      let partOfName = name.prefix(6).uppercased()
      #expect(await service.reason(.verify, Prompt(reason: nil, reader: partOfName)) == nil)

      let unknownReader = Prompt(reason: nil, reader: "nosuch")
      let refused = await refusal { try await service.touch(.verify, unknownReader) }
      #expect(refused?.reason == .noReader)
      #expect(refused?.details == [ServiceMessage.noReaderWithName(name: "nosuch")])
    }
  }

  @Test(arguments: Implementation.allCases)
  func aSecondPromptIsBusyWhateverReaderItNames(implementation: Implementation) async throws {
    try await implementation.run { service in
      let first = try await service.armed(.verify)
      #expect(await service.reason(.verify) == .busy)
      #expect(await service.reason(.verify, Prompt(reason: nil, reader: "nosuch")) == .busy)
      first.cancel()
      #expect(await first.reason == .cancelled)
      #expect(try await service.misses == 0)
    }
  }

  @Test(arguments: Implementation.allCases, PromptEnder.allCases)
  func takingRightsAwayEndsAPrompt(implementation: Implementation, ender: PromptEnder) async throws {
    try await implementation.run { service in
      try await service.touch(.store("token"))
      let call = try await service.armed(.token())
      switch ender {
      case .lock:
        try await service.client.lock()
        #expect(await call.reason == .lockedOut)
      case .delete:
        try await service.client.deleteToken(for: notes)
        #expect(await call.reason == .notEnabled)
      case .revoke:
        try await service.revokeAll()
        #expect(await call.reason == .revoked)
      }
    }
  }

  @Test(arguments: Implementation.allCases)
  func refusalsHaveOneOrder(implementation: Implementation) async throws {
    try await implementation.run { service in
      try await service.touch(.store("token", account: "ann"))
      let needsHardware = Touch.store("new", requireHardware: true)
      let refused = await refusal { try await service.touch(needsHardware) }
      #expect(refused == Refusal(.keyUnavailable, ServiceMessage.tpmIsRequired))

      service.removeReader()
      #expect(await service.reason(needsHardware) == .noReader)
      #expect(await service.reason(.token(account: "ann")) == .noReader)
      #expect(await service.reason(.token(account: "ben")) == .accountMismatch)

      try await service.client.lock()
      #expect(await service.reason(.token(account: "ben")) == .lockedOut)

      service.turnOffInSettings()
      #expect(await service.reason(.token(account: "ben")) == .disabledByAdmin)
    }
  }
}
