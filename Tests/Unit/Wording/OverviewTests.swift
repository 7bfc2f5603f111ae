import FingerKey
import FingerKeyDBus
import FingerKeyWording
import Testing

struct OverviewTests {
  private func makeOverview(
    _ signIn: Status.SignIn,
    obstacle: Reason? = nil,
    support: Status.Support = .ready,
    needsPassword: Bool = false,
    isSetUp: Bool = true
  ) -> Overview {
    var fields: BusDictionary = [
      "sign-in": .string(signIn.rawValue),
      "support": .string(support.rawValue),
      "needs-password": .bool(needsPassword),
    ]
    if let obstacle {
      fields["reason"] = .string(obstacle.rawValue)
    }
    return Overview(Status(fields), isSetUp: isSetUp)
  }

  @Test func withoutAReaderTheSwitchCanOnlyBeTurnedOff() {
    let offWithReader = makeOverview(.off, obstacle: .notEnabled)
    let offWithoutReader = makeOverview(.off, obstacle: .notEnabled, support: .noReader)
    let onWithoutReader = makeOverview(.on, obstacle: .noReader, support: .noReader)
    #expect(offWithReader.canSwitch)
    #expect(!offWithoutReader.canSwitch)
    #expect(onWithoutReader.canSwitch)
    #expect(offWithoutReader.subtitle == "Not available on this device")
  }

  @Test func beingOffOrHavingNoFingerIsNotAProblem() {
    #expect(makeOverview(.on).problem == nil)
    let withoutFinger = makeOverview(.off, obstacle: .notEnabled, support: .notEnrolled)
    #expect(withoutFinger.problem == nil)
  }

  @Test(arguments: Reason.allCases.filter(\.isRevocation))
  func aRevocationIsFixedByTurningSignInOnAgain(reason: Reason) throws {
    let overview = makeOverview(.revoked, obstacle: reason, needsPassword: true)
    let problem = try #require(overview.problem)
    #expect(!overview.isOn)
    #expect(problem.remedy == .enable)
    #expect(!problem.detail.contains("`"))
    let withoutReader = makeOverview(.revoked, obstacle: reason, support: .noReader)
    #expect(withoutReader.problem?.remedy == nil)
  }

  @Test(arguments: Reason.allCases.filter(\.isLiftedByPassword))
  func aPauseOrLockOutIsFixedByThePassword(reason: Reason) throws {
    let overview = makeOverview(.on, obstacle: reason, needsPassword: true)
    let problem = try #require(overview.problem)
    #expect(overview.isOn)
    #expect(problem.remedy == .unlock)
    #expect(!problem.detail.contains("`"))
  }

  @Test func aLockOutOfAppsIsShownWhileSignInIsOff() {
    let overview = makeOverview(.off, obstacle: .notEnabled, needsPassword: true)
    #expect(overview.problem?.remedy == .unlock)
  }

  @Test(arguments: [Reason.disabledByAdmin, .accountLocked, .notLocal, .notAllowed])
  func whatTheUserCannotFixHasAReasonAndNoButton(reason: Reason) throws {
    let overview = makeOverview(.off, obstacle: reason, needsPassword: true)
    let problem = try #require(overview.problem)
    #expect(!overview.canSwitch)
    #expect(problem.remedy == nil)
    #expect(problem.detail == Refusal(reason).message)
  }

  @Test func signInThatPAMDoesNotUseYetPointsToSetup() throws {
    let problem = try #require(makeOverview(.on, isSetUp: false).problem)
    #expect(problem.remedy == .setUp)
    let off = makeOverview(.off, obstacle: .notEnabled, isSetUp: false)
    #expect(off.problem?.remedy == .setUp)
    #expect(makeOverview(.off, obstacle: .notEnabled).problem == nil)
  }
}
