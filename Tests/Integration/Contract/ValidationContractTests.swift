import FingerKeyDBus
import FingerKeyMessages
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@testable import FingerKey

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct ValidationContractTests {
  @Test(arguments: Implementation.allCases)
  func anEmptyContextIsStoredAsNone(implementation: Implementation) async throws {
    try await implementation.run { service in
      try await service.touch(.store("token", context: ""))
      let token = try await service.touch(.token())
      #expect(token.secret == Secret("token"))
      #expect(token.context == nil)
    }
  }

  @Test(arguments: Implementation.allCases)
  func attemptsAndTheTimeOutStartAtOne(implementation: Implementation) async throws {
    try await implementation.run { service in
      #expect(await service.reason(.verify, .oneAttempt) == nil)
      #expect(await service.reason(.verify, Prompt(reason: nil, attempts: 0)) == .invalid)
      #expect(await service.reason(.verify, Prompt(reason: nil, timeout: .zero)) == .invalid)
      let shortest = Prompt(reason: nil, timeout: .milliseconds(1))
      #expect(await service.reason(.token(), shortest) == .notEnabled)
    }
  }

  @Test(arguments: Implementation.allCases)
  func aTokenIsAcceptedUpToEachLimit(implementation: Implementation) async throws {
    try await implementation.run { service in
      let label = text(bytes: Limits.text)
      let largest = Touch.store(
        text(bytes: Limits.secret),
        for: try AppID(validating: label),
        account: label,
        context: text(bytes: Limits.context))
      #expect(await service.reason(largest, Prompt(reason: label)) == nil)
      #expect(await service.reason(.store("x")) == nil)

      let longLabel = text(bytes: Limits.text + 1)
      let tooLarge: [Touch<Void>] = [
        .store(text(bytes: Limits.secret + 1)),
        .store("x", account: longLabel),
        .store("x", context: text(bytes: Limits.context + 1)),
      ]
      for call in tooLarge {
        #expect(await service.reason(call) == .tooLarge)
      }
      #expect(await service.reason(.verify, Prompt(reason: longLabel)) == .tooLarge)
      #expect(await service.reason(.verify, Prompt(reason: nil, reader: longLabel)) == .tooLarge)
      #expect(await service.reason(.store("")) == .invalid)
    }
  }

  @Test(arguments: Implementation.allCases)
  func aChallengeHasOneByteTo4KiB(implementation: Implementation) async throws {
    try await implementation.run { service in
      let cases: [(size: Int, reason: Reason?)] = [
        (1, nil),
        (Limits.challenge, nil),
        (Limits.challenge + 1, .tooLarge),
        (0, .invalid),
      ]
      for expected in cases {
        let challenge = text(bytes: expected.size)
        #expect(await service.reason(.createKey(challenge: challenge)) == expected.reason)
        #expect(await service.reason(.sign(challenge)) == expected.reason)
      }
    }
  }

  @Test(arguments: Implementation.allCases)
  func aPasswordHasOneTo511Bytes(implementation: Implementation) async throws {
    try await implementation.run { service in
      try await service.touch(.store("token", allowPassword: true))
      let cases: [(size: Int, reason: Reason)] = [
        (0, .invalid),
        (Limits.password, .wrongPassword),
        (Limits.password + 1, .tooLarge),
      ]
      for expected in cases {
        let guess = Secret(text(bytes: expected.size))
        let unlocking = await refusalReason { try await service.client.unlock(password: guess) }
        #expect(unlocking == expected.reason)
        #expect(await service.reason(.token(password: guess)) == expected.reason)
      }
    }
  }

  @Test(arguments: Implementation.allCases)
  func onlyAContextMayHoldControlCharacters(implementation: Implementation) async throws {
    try await implementation.run { service in
      #expect(await service.reason(.store("x", context: "a\nb")) == nil)
      #expect(await service.reason(.store("x", account: "a\nb")) == .invalid)
      #expect(await service.reason(.store("x", for: "a\nb")) == .invalid)
      #expect(await service.reason(.store("x", for: " ")) == .invalid)
      #expect(await service.reason(.verify, Prompt(reason: "a\nb")) == .invalid)
    }
  }

  @Test(arguments: Implementation.allCases)
  func aTextThatTheBusCannotCarryIsInvalid(implementation: Implementation) async throws {
    try await implementation.run { service in
      #expect(await service.reason(.store("x", context: "\u{FFFD}")) == nil)
      let nonCharacter = try #require(Unicode.Scalar(0xFDD0 as UInt32))
      for context in ["a\0b", "\u{FFFF}", String(nonCharacter)] {
        let refused = await refusal { try await service.touch(.store("x", context: context)) }
        #expect(refused == Refusal(.invalid, ClientMessage.unsendableText))
      }
    }
  }

  @Test(arguments: Implementation.allCases)
  func anUnknownOrMistypedOptionIsInvalid(implementation: Implementation) async throws {
    try await implementation.run { service in
      let client = service.client
      try await client.call(.getStatus, options: ["readers": .bool(false)])

      let unknown = await refusal { try await client.call(.getStatus, options: ["reeders": .bool(false)]) }
      let suggestion = RequestMessage.misspelledOption(option: "reeders", nearest: "readers")
      #expect(unknown?.reason == .invalid)
      #expect(unknown?.details == [suggestion])

      let mistyped = await refusal { try await client.call(.getStatus, options: ["readers": .count(0)]) }
      #expect(mistyped?.reason == .invalid)
      #expect(mistyped?.details == [RequestMessage.mustBeBoolean(option: "readers")])
    }
  }
}
