import FingerKey
import FingerKeyDBus
import FingerKeyWording
import Testing

private func overview(
  _ signIn: Status.SignIn, _ reason: Reason? = nil, _ support: Status.Support = .ready, needsPassword: Bool = false,
  isSetUp: Bool = true
) -> Overview {
  var fields: BusDictionary = [
    "sign-in": .string(signIn.rawValue), "support": .string(support.rawValue), "needs-password": .bool(needsPassword),
  ]
  fields["reason"] = reason.map { .string($0.rawValue) }
  return Overview(Status(fields), isSetUp: isSetUp)
}

@Test func withNoReaderTheSwitchCanOnlyBeTurnedOff() {
  #expect(overview(.off, .notEnabled).canSwitch)
  #expect(!overview(.off, .notEnabled, .noReader).canSwitch)
  #expect(overview(.on, .noReader, .noReader).canSwitch)
  #expect(overview(.off, .notEnabled, .noReader).subtitle == "Not available on this device")
}

@Test func beingOffOrHavingNoFingerIsNoProblem() {
  #expect(overview(.on).problem == nil)
  #expect(overview(.off, .notEnabled, .notEnrolled).problem == nil)
}

@Test(arguments: Reason.allCases.filter(\.isRevocation))
func aRevocationIsMendedByTurningItOnAgain(reason: Reason) {
  let shown = overview(.revoked, reason, needsPassword: true)
  #expect(!shown.isOn && shown.problem?.remedy == .enable)
  #expect(shown.problem?.detail.contains("`") == false)
  #expect(overview(.revoked, reason, .noReader).problem?.remedy == nil)
}

@Test(arguments: Reason.allCases.filter(\.isLiftedByPassword))
func aPauseOrLockOutIsMendedByThePassword(reason: Reason) {
  let shown = overview(.on, reason, needsPassword: true)
  #expect(shown.isOn && shown.problem?.remedy == .unlock)
  #expect(shown.problem?.detail.contains("`") == false)
}

@Test func aLockOutOfAppsShowsWhileSignInIsOff() {
  #expect(overview(.off, .notEnabled, needsPassword: true).problem?.remedy == .unlock)
}

@Test(arguments: [Reason.disabledByAdmin, .accountLocked, .notLocal, .notAllowed])
func whatTheUserCannotMendHasItsReasonAndNoButton(reason: Reason) throws {
  let shown = overview(.off, reason, needsPassword: true)
  let problem = try #require(shown.problem)
  #expect(!shown.canSwitch && problem.remedy == nil && problem.detail == Refusal(reason).message)
}

@Test func whatIsAlreadyRevokedIsNotListedAsAboutToBe() {
  let credentials: [BusDictionary] = [
    ["kind": .string("sign-in")], ["kind": .string("key"), "app": .string("a")],
    ["kind": .string("token"), "app": .string("b"), "revoked": .string("expired")],
  ]
  #expect(
    revocationLines(for: credentials.compactMap(Credential.init))
      == ["Fingerprint sign-in, until you turn it on again", "The key of a"])
}

@Test func signInThatPAMDoesNotUseYetPointsToSetup() {
  #expect(overview(.on, isSetUp: false).problem?.detail.contains("sudo fingerkey setup") == true)
  #expect(overview(.off, .notEnabled, isSetUp: false).problem == nil)
}

@Test(arguments: [(6, "The key of 6"), (7, "and 2 more"), (256, "and 251 more")])
func aLongListOfRevocationsEndsInACount(count: Int, last: String) {
  let keys = (1...count).compactMap { Credential(["kind": .string("key"), "app": .string(String($0))]) }
  #expect(revocationLines(for: keys).dropFirst(5) == [last])
}
