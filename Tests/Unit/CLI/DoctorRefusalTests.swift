import FingerKeyCore
import FingerKeyMessages
import Testing

@testable import FingerKeyCLI

/// The doctor recognises a refusal by the identities of its messages, and never by their text.
struct DoctorRefusalTests {
  @Test(arguments: [
    (StateMessage.databaseDamaged, "rm /var/lib/fingerkey/state.db*'"),
    (StateMessage.hostKeyDamaged, "rm /var/lib/fingerkey/host.key'"),
    (StateMessage.databaseTooNew(format: 2, newestKnown: 1), "Install the newer release"),
    (StateMessage.machineIDUnreadable, "the state is in /var/lib/fingerkey."),
  ])
  func eachFaultOfTheStateHasItsOwnFix(fault: Message, advice: String) throws {
    let refusal = Refusal(.serviceUnavailable, details: [fault, StateMessage.runDoctor])
    let fix = try #require(Finding.serviceFault(refusal).fix)
    #expect(fix.contains(advice))
  }

  @Test func textWithoutAnIdentityIsShownWholeAndDeletesNothing() throws {
    let text = [StateMessage.databaseDamaged, StateMessage.runDoctor].text
    let finding = Finding.serviceFault(Refusal(.serviceUnavailable, text))
    #expect(finding.code == "service-fault")
    #expect(finding.message == text)
    let fix = try #require(finding.fix)
    #expect(!fix.contains("rm "))
  }

  @Test func aSlowLookUpHasItsOwnCode() {
    #expect(Finding.serviceFault(.slowAccountLookup).code == "slow-lookup")
  }

  @Test func aFaultOfThePrintStoreDoesNotReferToTheDoctor() {
    let cause = StateMessage.printStoreHasLink(path: "/var/lib/fprint/a;b")
    let refusal = Refusal(.enrollmentUnknown, details: [cause, StateMessage.runDoctor])
    #expect(Finding.printStoreFault(refusal).message == cause.text)
  }

  @Test func signInThatIsOffNamesTheUser() throws {
    let obstacle = Refusal(.notEnabled)
    let finding = try #require(Diagnostics.workingMachine.finding(forObstacle: obstacle))
    #expect(finding.message == "Fingerprint sign-in is off for alice.")
    #expect(finding.fix == "Run `fingerkey enable`.")
  }

  @Test(arguments: [
    (Refusal.accountHasNoPassword, DoctorFixMessage.setPassword),
    (Refusal.screenIsLocked, DoctorFixMessage.unlockScreen),
    (Refusal(.passwordChanged, RefusalMessage.resetRequired), DoctorFixMessage.setPassword),
    (Refusal(.notEnabled, SignInMessage.madeUnderFormerUID(uid: 1000)), DoctorFixMessage.enableOrRestoreUID),
    (Refusal(.readerError, ReaderMessage.polkitdFrozen), DoctorFixMessage.restartPolkit),
    (Refusal(.notAllowed, Message("test.unknown", "Log in again.")), DoctorFixMessage.followMessage),
  ])
  func aSpecificMessageDoesNotGetTheFixOfItsReason(obstacle: Refusal, fix: Message) throws {
    #expect(Refusal(obstacle.reason).fix != fix)
    let finding = try #require(Diagnostics.workingMachine.finding(forObstacle: obstacle))
    #expect(finding.message == obstacle.message)
    #expect(finding.fix == fix.text)
  }
}
