import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@testable import FingerKey

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct RefreshContractTests {
  @Test(arguments: Implementation.allCases)
  func aPermitIsForOneReplacementOfThatToken(implementation: Implementation) async throws {
    try await implementation.run { service in
      try await service.touch(.store("old"))
      try await service.touch(.store("other", for: "other"))
      let own = try RefreshingApp(of: service)
      let stranger = try RefreshingApp(of: service)
      defer {
        own.connection.close()
        stranger.connection.close()
      }

      try await own.getToken(refresh: false)
      #expect(await own.replace(with: "unasked") == .notAllowed)
      try await own.getToken(refresh: true)
      #expect(await own.replace(with: "misplaced", for: "other") == .notAllowed)
      #expect(await own.replace(with: "after a wrong try") == .notAllowed)
      try await own.getToken(refresh: true)
      #expect(await stranger.replace(with: "a stranger's") == .notAllowed)
      #expect(await own.replace(with: "new") == nil)
      #expect(await own.replace(with: "again") == .notAllowed)
      #expect(try await service.token() == "new")

      // A missing permit ranks before the policy's refusals.
      try await service.client.lock()
      #expect(await own.replace(with: "locked") == .notAllowed)
    }
  }

  @Test(arguments: Implementation.allCases)
  func theContextStaysUnlessANewOneIsGiven(implementation: Implementation) async throws {
    try await implementation.run { service in
      try await service.touch(.store("old", context: "first"))
      let app = try RefreshingApp(of: service)
      defer { app.connection.close() }
      let cases: [(given: String?, stored: String?)] = [
        (nil, "first"),
        ("second", "second"),
        ("", nil),
      ]
      for context in cases {
        try await app.getToken(refresh: true)
        #expect(await app.replace(with: "new", context: context.given) == nil)
        #expect(try await service.touch(.token()).context == context.stored)
      }
    }
  }

  @Test(arguments: Implementation.allCases)
  func storingTheSameSecretAgainEndsThePermit(implementation: Implementation) async throws {
    try await implementation.run { service in
      let secret = Secret("same")
      let storing = Touch { try await $0.storeToken(secret, for: notes, prompt: $1) }
      try await service.touch(storing)
      let refreshing = Touch.refresh {
        try await service.touch(storing)
        return "stale"
      }
      #expect(await service.reason(refreshing) == .notAllowed)
      #expect(try await service.token() == "same")
    }
  }

  @Test(arguments: Implementation.allCases)
  func replacingNeedsNoReader(implementation: Implementation) async throws {
    try await implementation.run { service in
      try await service.touch(.store("old"))
      let refreshing = Touch.refresh {
        service.removeReader()
        return "new"
      }
      #expect(await service.reason(refreshing) == nil)
    }
  }

  @Test(arguments: Implementation.allCases)
  func aPasswordGivesNoPermit(implementation: Implementation) async throws {
    try await implementation.run { service in
      try await service.touch(.store("old", allowPassword: true))
      let options: BusDictionary = [
        "password": .bytes(service.accountPassword),
        "refresh": .bool(true),
      ]
      let refused = await refusal {
        try await service.client.call(.getToken, [.string(notes.name)], options: options)
      }
      #expect(refused == Refusal(.invalid, RequestMessage.refreshNeedsTouch))
    }
  }

  @Test(arguments: Implementation.allCases)
  func aUserHasAtMostSixteenPermits(implementation: Implementation) async throws {
    try await implementation.run { service in
      try await service.touch(.store("old"))
      var apps: [RefreshingApp] = []
      defer {
        for app in apps { app.connection.close() }
      }
      for _ in 0..<16 {
        let app = try RefreshingApp(of: service)
        apps.append(app)
        try await app.getToken(refresh: true)
      }
      let refused = await refusal { try await service.touch(.refresh { "new" }) }
      #expect(refused == Refusal(.busy, ServiceMessage.tooManyRefreshes))
      #expect(await apps[0].replace(with: "first") == nil)
      #expect(await service.reason(.refresh { "second" }) == nil)
    }
  }
}

/// An app that makes the two calls of a refresh itself, on one connection.
@EventLoop
private struct RefreshingApp {
  let service: any ServiceUnderTest
  let connection: any Connection

  init(of service: any ServiceUnderTest) throws {
    self.service = service
    connection = try service.client.openConnection()
  }

  func getToken(refresh: Bool) async throws {
    let getting = Touch { client, prompt in
      try await client.call(
        .getToken,
        [.string(notes.name)],
        options: ["refresh": .bool(refresh)],
        prompt: prompt,
        on: connection)
    }
    try await service.touch(getting)
  }

  func replace(with text: String, for app: AppID = notes, context: String? = nil) async -> Reason? {
    var options = BusDictionary()
    options["context"] = context.map(BusValue.string)
    return await refusalReason {
      try await service.client.call(
        .replaceToken,
        [.string(app.name), .bytes(Secret(text))],
        options: options,
        on: connection)
    }
  }
}
