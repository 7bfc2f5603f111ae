import FingerKey
import FingerKeyMessages
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct ReportContractTests {
  @Test(arguments: Implementation.allCases)
  func credentialsAreListedByAppAndThenByKind(implementation: Implementation) async throws {
    try await implementation.run { service in
      for app in ["c", "a", "d", "b"] as [AppID] {
        try await service.touch(.store("token", for: app))
      }
      try await service.touch(.createKey(for: "b"))
      let credentials = try await service.client.credentials()
      #expect(credentials.map(\.app) == ["a", "b", "b", "c", "d"])
      #expect(credentials.map(\.kind) == [.token, .key, .token, .token, .token])
    }
  }

  @Test(arguments: Implementation.allCases)
  func aCredentialIsDescribedUntilItIsDeleted(implementation: Implementation) async throws {
    try await implementation.run { service in
      let oneMinute = Lifetime.atMost(.seconds(60))
      try await service.touch(.store("token", account: "ann", lifetime: oneMinute))
      let key = try await service.touch(.createKey(account: "ann", challenge: "nonce"))
      #expect(key.signature != nil)
      #expect(await service.reason(.createKey(account: "ben")) == .accountMismatch)

      let before = try await service.client.state(of: notes)
      let token = try #require(before.token)
      #expect(token.account == "ann")
      #expect(token.expires == token.created + 60)
      #expect(token.protection == .hostKey)
      #expect(before.key == key.credential)

      try await service.enrollLeftThumb()
      let after = try await service.client.state(of: notes)
      #expect(after.token?.revocation?.details == [TokenMessage.enrollmentChanged])
      #expect(after.key?.revocation?.details == [KeyMessage.enrollmentChanged])
      #expect(after.token?.protection == nil)

      #expect(try await service.client.deleteKey(for: notes))
      #expect(try await !service.client.deleteKey(for: notes))
      #expect(try await service.client.credentials().map(\.kind) == [.token])
    }
  }

  @Test(arguments: Implementation.allCases)
  func anAppRecordKeepsWhatIsNotGiven(implementation: Implementation) async throws {
    try await implementation.run { service in
      let client = service.client
      try await client.update(notes, lastAccount: "ann")
      try await client.update(notes, isDeclined: true)
      #expect(try await client.state(of: notes).lastAccount == "ann")
      #expect(try await client.state(of: notes).isDeclined)

      try await service.touch(.store("token"))
      #expect(try await !client.state(of: notes).isDeclined)
      try await client.update(notes, lastAccount: "")
      #expect(try await client.state(of: notes).lastAccount == nil)
    }
  }

  @Test(arguments: Implementation.allCases)
  func atMost256AppsHaveARecord(implementation: Implementation) async throws {
    try await implementation.run { service in
      let client = service.client
      for number in 1...Limits.credentialsPerUser {
        try await client.update(AppID(validating: "app\(number)"), isDeclined: true)
      }
      #expect(await refusalReason { try await client.update(notes, isDeclined: true) } == .tooLarge)
      #expect(try await !client.state(of: notes).isDeclined)

      // An empty record does not count.
      try await client.update("app1", isDeclined: false)
      try await client.update(notes, isDeclined: true)
    }
  }

  @Test(arguments: Implementation.allCases)
  func theStatusDescribesTheUserAndTheFingers(implementation: Implementation) async throws {
    try await implementation.run { service in
      let status = try await service.client.status()
      #expect(!status.user.isEmpty)
      #expect(status.signIn == .off)
      #expect(status.obstacle?.details == [SignInMessage.notEnabled])
      #expect(status.triesLeft == 3)
      #expect(!status.needsPassword)
      #expect(status.fingers.map(\.finger) == [.rightIndex])
      #expect(status.fingers.map(\.change) == [.added])
      #expect(status.fingers.first?.enrolled != nil)
      #expect(status.enrollment != nil)

      try await service.enrollLeftThumb()
      #expect(try await service.client.status().enrollment != status.enrollment)
    }
  }

  @Test(arguments: Implementation.allCases)
  func readersAreReportedOnlyOnRequest(implementation: Implementation) async throws {
    try await implementation.run { service in
      let withReaders = try await service.client.status()
      #expect(withReaders.support == .ready)
      #expect(withReaders.readers.count == 1)

      let withoutReaders = try await service.client.status(readers: false)
      #expect(withoutReaders.support == nil)
      #expect(withoutReaders.readers.isEmpty)

      service.removeReader()
      #expect(try await service.client.status().support == .noReader)
    }
  }
}
