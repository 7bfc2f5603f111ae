import FingerKeyTesting
import Testing

/// Turning sign-in by token on and off, and offering it.
struct EnablingTests {
  let service = ScriptedService()

  @Test func statusReportsEachOfTheFourStatesWithoutAPrompt() async throws {
    let signIn = service.tokenSignIn()
    service.hasReader = false
    service.fingers = []
    #expect(await signIn.status().state == .unavailable)
    service.hasReader = true
    #expect(await signIn.status().state == .notEnrolled)
    service.fingers = [.leftThumb]
    #expect(await signIn.status().state == .ready)
    _ = try await service.enabledTokenSignIn()
    #expect(await signIn.status().state == .enabled)
    #expect(service.prompts == ["Enable"])
  }

  @Test(arguments: [true, false])
  func withNoReaderOrNoServiceThePasswordWorksAsBefore(isRunning: Bool) async throws {
    service.hasReader = false
    service.isRunning = isRunning
    let signIn = service.tokenSignIn()
    #expect(await signIn.status().message == "Not available on this device")
    let fallback = try #require(await signIn.resume().fallback)
    #expect(fallback.message == nil)
    #expect(try await !signIn.signInAndDeclineOffer())
    signIn.didEnterBackground()
    #expect(await signIn.resume().value == alice)
    #expect(await signIn.logOut() == isRunning)
    #expect(await signIn.resume().value == nil)
  }

  @Test func enablingWithNoFingerPointsToEnrollment() async throws {
    service.fingers = []
    let refusal = await #expect(throws: Refusal.self) {
      try await service.enabledTokenSignIn()
    }
    #expect(refusal?.reason == .notEnrolled)
    let message = try #require(refusal?.message)
    #expect(message.contains("fingerkey enroll"))
  }

  @Test(arguments: [(299, FlowStatus.State.enabled), (300, .ready)])
  func enablingNeedsAFreshPassword(age: Int, expected: FlowStatus.State) async throws {
    let signIn = service.tokenSignIn()
    await signIn.didSignIn(alice)
    service.advance(by: .seconds(age))
    service.script(.match)
    try? await signIn.enable(reason: "Enable")
    #expect(await signIn.status().state == expected)
  }

  @Test func aResumedSessionCannotBeStoredAgain() async throws {
    let signIn = try await service.enabledTokenSignIn()
    service.script(.match, .match)
    #expect(await signIn.resume().value == alice)
    let reason = await refusalReason {
      try await signIn.enable(reason: "Again")
    }
    #expect(reason == .notAllowed)
  }

  @Test func enablingNeedsATouch() async throws {
    let signIn = service.tokenSignIn()
    await signIn.didSignIn(alice)
    let reason = await refusalReason {
      try await signIn.enable(reason: "Enable")
    }
    #expect(reason == .timedOut)
    #expect(await signIn.status().state == .ready)
  }

  @Test func disablingAsksForThePasswordErasesTheTokenAndStopsOffers() async throws {
    let signIn = try await service.enabledTokenSignIn()
    await #expect(throws: WrongAppPassword.self) {
      try await signIn.disable { throw WrongAppPassword() }
    }
    #expect(await signIn.status().state == .enabled)
    service.hasReader = false
    try await signIn.disable {}
    service.hasReader = true
    #expect(try await service.client.credentials().isEmpty)
    #expect(try await !signIn.signInAndDeclineOffer())
  }

  @Test func aDeclinedOfferIsRememberedUntilTheUserEnablesTheFinger() async throws {
    #expect(try await service.tokenSignIn().signInAndDeclineOffer())
    await service.tokenSignIn().logOut()
    #expect(try await !service.tokenSignIn().signInAndDeclineOffer())
    let signIn = try await service.enabledTokenSignIn()
    #expect(try await !signIn.signInAndDeclineOffer())
    await signIn.logOut()
    #expect(try await signIn.signInAndDeclineOffer())
  }

  @Test func anAcceptedOfferEnablesTheFinger() async throws {
    let signIn = service.tokenSignIn()
    service.script(.match)
    #expect(try await !signIn.offer(reason: "Before any login") { true })
    await signIn.didSignIn(alice)
    #expect(try await signIn.offer(reason: "Offer") { true })
    #expect(await signIn.status().credential?.account == "alice")
  }

  @Test func aLogoutDuringTheEnablingTouchLeavesNoToken() async throws {
    let flow = SharedVariable<TokenSignIn?>(nil)
    let logout = SharedVariable<Task<Bool, Never>?>(nil)
    let options = FlowOptions { _ in
      guard let signIn = flow.value else { return }
      logout.value = Task.immediate { await signIn.logOut() }
    }
    let signIn = service.tokenSignIn(options)
    flow.value = signIn
    await signIn.didSignIn(alice)
    service.script(.match)
    await #expect(throws: Refusal(.cancelled)) {
      try await signIn.enable(reason: "Enable")
    }
    let logoutTask = try #require(logout.value)
    #expect(await logoutTask.value)
    #expect(try await service.client.credentials().isEmpty)
  }

  @Test func anAppCanRequireHardware() async throws {
    service.hasTPM = false
    let strict = TokenSignIn(app: notes, requiresHardware: true, client: service.client)
    await strict.didSignIn(alice)
    #expect(await strict.status().state == .unavailable)
    let reason = await refusalReason {
      try await strict.enable(reason: "Enable")
    }
    #expect(reason == .keyUnavailable)
    let lenient = try await service.enabledTokenSignIn()
    #expect(await lenient.status().credential?.protection == .hostKey)
  }
}
