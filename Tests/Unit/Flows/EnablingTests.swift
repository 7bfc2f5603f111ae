import FingerKeyTesting
import Testing

struct EnablingTests {
  let service = ScriptedService()

  @Test func statusTellsTheFourStatesApartWithoutAPrompt() async throws {
    let signIn = service.tokenSignIn()
    (service.hasReader, service.fingers) = (false, [])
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
    (service.hasReader, service.isRunning) = (false, isRunning)
    let signIn = service.tokenSignIn()
    #expect(await signIn.status().message == "Not available on this device")
    #expect(try #require(await signIn.resume().fallback).message == nil)
    #expect(try await !signIn.isOffered())
    signIn.didEnterBackground()
    #expect(await signIn.resume().value == alice)
    #expect(await signIn.logOut() == isRunning)
    #expect(await signIn.resume().value == nil)
  }

  @Test func enablingWithNoFingerPointsToEnrollment() async throws {
    service.fingers = []
    let refusal = await #expect(throws: Refusal.self) { try await service.enabledTokenSignIn() }
    #expect(refusal?.reason == .notEnrolled)
    #expect(refusal?.message.contains("fingerkey enroll") == true)
  }

  @Test(arguments: [(299, true), (300, false)])
  func enablingNeedsAFreshPassword(age: Int, works: Bool) async throws {
    let signIn = service.tokenSignIn()
    await signIn.didSignIn(alice)
    service.advance(by: .seconds(age))
    service.script(.match)
    try? await signIn.enable(reason: "Enable")
    #expect(await signIn.status().state == (works ? .enabled : .ready))
  }

  @Test func aResumedSessionCannotBeStoredAnew() async throws {
    let signIn = try await service.enabledTokenSignIn()
    service.script(.match, .match)
    #expect(await signIn.resume().value == alice)
    #expect(await reason { try await signIn.enable(reason: "Again") } == .notAllowed)
  }

  @Test func enablingNeedsATouch() async throws {
    let signIn = service.tokenSignIn()
    await signIn.didSignIn(alice)
    #expect(await reason { try await signIn.enable(reason: "Enable") } == .timedOut)
    #expect(await signIn.status().state == .ready)
  }

  @Test func disablingAsksForThePasswordErasesTheTokenAndIsANo() async throws {
    let signIn = try await service.enabledTokenSignIn()
    await #expect(throws: WrongAppPassword.self) { try await signIn.disable { throw WrongAppPassword() } }
    #expect(await signIn.status().state == .enabled)
    service.hasReader = false
    try await signIn.disable {}
    service.hasReader = true
    #expect(try await service.client.credentials().isEmpty)
    #expect(try await !signIn.isOffered())
  }

  @Test func aNoIsRememberedUntilTheUserTurnsItOn() async throws {
    #expect(try await service.tokenSignIn().isOffered())
    await service.tokenSignIn().logOut()
    #expect(try await !service.tokenSignIn().isOffered())
    let signIn = try await service.enabledTokenSignIn()
    #expect(try await !signIn.isOffered())
    await signIn.logOut()
    #expect(try await signIn.isOffered())
  }

  @Test func aYesTurnsItOn() async throws {
    let signIn = service.tokenSignIn()
    service.script(.match)
    #expect(try await !signIn.offer(reason: "Before any login") { true })
    await signIn.didSignIn(alice)
    #expect(try await signIn.offer(reason: "Offer") { true })
    #expect(await signIn.status().credential?.account == "alice")
  }

  @Test func aLogoutDuringTheEnablingTouchLeavesNoToken() async throws {
    let flow = Shared<TokenSignIn?>(nil)
    let logout = Shared<Task<Bool, Never>?>(nil)
    let options = FlowOptions { _ in logout.value = flow.value.map { flow in Task.immediate { await flow.logOut() } } }
    let signIn = service.tokenSignIn(options)
    flow.value = signIn
    await signIn.didSignIn(alice)
    service.script(.match)
    await #expect(throws: Refusal(.cancelled)) { try await signIn.enable(reason: "Enable") }
    #expect(await logout.value?.value == true)
    #expect(try await service.client.credentials().isEmpty)
  }

  @Test func anAppCanInsistOnHardware() async throws {
    service.hasTPM = false
    let strict = TokenSignIn(app: notes, requiresHardware: true, client: service.client)
    await strict.didSignIn(alice)
    #expect(await strict.status().state == .unavailable)
    #expect(await reason { try await strict.enable(reason: "Enable") } == .keyUnavailable)
    #expect(try await service.enabledTokenSignIn().status().credential?.protection == .hostKey)
  }
}
