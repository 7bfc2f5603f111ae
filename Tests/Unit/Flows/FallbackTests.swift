import FingerKeyTesting
import Testing

/// How a sign-in by token falls back to the password.
struct FallbackTests {
  let service = ScriptedService()
  let signIn: TokenSignIn

  init() async throws {
    signIn = try await service.enabledTokenSignIn()
  }

  @Test func choosingThePasswordGivesNoMessageAndLeavesTheFingerOn() async throws {
    service.script(.refusal(.passwordChosen))
    let fallback = try #require(await signIn.resume().fallback)
    #expect(fallback.message == nil)
    #expect(await signIn.status().state == .enabled)
  }

  @Test func aFailedScanGivesAnotherTryAndTheThirdLeadsToThePassword() async {
    let seen = SharedVariable<[FlowProgress]>([])
    let signIn = service.tokenSignIn(FlowOptions { seen.value.append($0) })
    service.script(.miss, .badScan, .miss, .match, .miss, .miss, .miss)
    #expect(await signIn.resume().value == alice)
    let progress = seen.value
    #expect(progress.map(\.touch.kind) == [.waiting, .miss, .waiting, .retry, .miss, .waiting])
    #expect(progress.dropFirst().first?.message == "Authentication failed. Please try again.")
    #expect(Set(progress.map(\.passwordButton)) == ["Use Password Instead"])

    let fallback = await signIn.resume().fallback
    let expected = "Biometric login failed. Please sign in with your email and password."
    #expect(fallback?.message == expected)
  }

  @Test func anAppCanFallBackAfterOneFailedScanWithItsOwnText() async {
    var options = FlowOptions(attempts: 1)
    options.texts.fallback = "Bitte das Passwort."
    service.script(.miss, .match)
    let outcome = await service.tokenSignIn(options).resume()
    #expect(outcome.fallback?.message == "Bitte das Passwort.")
  }

  @Test func aCancelOrAFaultLeadsToThePasswordAndIsNotCounted() async throws {
    service.script(.refusal(.readerError), .wait)
    #expect(await signIn.resume().fallback?.message == texts.fallback)
    let cancelled = await cancelledAtThePrompt { [service] options in
      await service.tokenSignIn(options).resume()
    }
    #expect(cancelled.fallback?.reason == .cancelled)
    #expect(cancelled.fallback?.message == nil)
    #expect(try await service.client.status().misses == 0)
    #expect(await signIn.status().state == .enabled)
  }

  @Test func failedScansCauseLongerPausesAndThenALockOutUntilTheAccountPassword() async throws {
    for pause in [30, 60] {
      service.script(.miss, .miss, .miss)
      #expect(await signIn.resume().fallback?.reason == .tooManyAttempts)
      service.advance(by: .seconds(pause - 1))
      #expect(await signIn.resume().fallback?.reason == .tooManyAttempts)
      service.advance(by: .seconds(1))
    }
    service.script(.miss, .miss, .miss, .match)
    #expect(await signIn.resume().fallback?.reason == .lockedOut)
    service.advance(by: day)
    await signIn.didSignIn(alice)
    #expect(await signIn.resume().fallback?.reason == .lockedOut)
    try await service.client.unlock(password: service.accountPassword)
    #expect(await signIn.resume().value == alice)
  }

  @Test func anUnpluggedReaderIsReportedAndErasesNothing() async {
    service.hasReader = false
    #expect(await signIn.resume().fallback?.message == texts.noReader)
    #expect(await signIn.status().credential != nil)
  }
}
