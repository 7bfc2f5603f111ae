import FingerKeyTesting
import Testing

/// The five minutes in the background during which `resume` needs no touch.
struct GracePeriodTests {
  let service = ScriptedService()
  let signIn: TokenSignIn

  init() async throws {
    signIn = try await service.enabledTokenSignIn()
  }

  @Test func enteringTheBackgroundDuringASignInStartsTheGracePeriodOnce() async {
    service.script(.match)
    let outcome = await signIn.confirm(reason: "Pay") { _ in
      signIn.didEnterBackground()
    }
    #expect(outcome.value == alice)
    service.advance(by: .seconds(300))
    signIn.didEnterBackground()
    #expect(await signIn.resume().fallback?.reason == .timedOut)
  }

  @Test(arguments: [(299, true), (300, false)])
  func underFiveMinutesInTheBackgroundNeedNoTouch(away: Int, needsNoTouch: Bool) async {
    signIn.didEnterBackground()
    service.advance(by: .seconds(away - 1))
    signIn.didEnterBackground()
    service.advance(by: .seconds(1))
    let outcome = await signIn.resume()
    if needsNoTouch {
      #expect(outcome.value == alice)
      #expect(service.prompts == ["Enable"])
    } else {
      #expect(outcome.value == nil)
      #expect(service.prompts == ["Enable", "Open"])
    }
  }

  @Test func aFailedResumeStartsNoNewGracePeriod() async {
    signIn.didEnterBackground()
    service.advance(by: .seconds(300))
    #expect(await signIn.resume().value == nil)
    signIn.didEnterBackground()
    #expect(await signIn.resume().value == nil)
  }

  @Test func theGracePeriodEndsWithTheRunAndStillAsksTheServer() async {
    signIn.didEnterBackground()
    #expect(await service.tokenSignIn().resume().fallback?.reason == .timedOut)
    let rejected = await signIn.resume(reason: "Open") { _ in
      throw Rejection.accountLocked
    }
    #expect(rejected.value == nil)
    #expect(await signIn.resume().fallback?.reason == .notEnabled)
  }

  @Test func aSensitiveStepNeedsAFreshTouchEvenInTheGracePeriod() async {
    signIn.didEnterBackground()
    let withoutTouch = await signIn.confirm(reason: "Pay") { _ in }
    #expect(withoutTouch.fallback?.reason == .timedOut)
    service.script(.match)
    let withTouch = await signIn.confirm(reason: "Pay") { _ in }
    #expect(withTouch.value == alice)
  }
}
