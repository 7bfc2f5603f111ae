import FingerKeyCore
import Testing

struct ModelTests {
  @Test func randomHistoriesFollowTheTableOfRules() throws {
    var outcomes: [Reason?: Int] = [:]
    for seed in 1...200 {
      var history = RandomHistory(seed: seed)
      for _ in 0..<300 {
        try history.step()
      }
      outcomes.merge(history.outcomes, uniquingKeysWith: +)
    }

    // The histories prove nothing about a rule that they never reach.
    let reached: [Reason?] = [
      nil,
      .disabledByAdmin,
      .accountLocked,
      .notLocal,
      .enrollmentChanged,
      .passwordChanged,
      .expired,
      .revoked,
      .notEnabled,
      .lockedOut,
      .tooManyAttempts,
      .idle,
      .enrollmentUnknown,
    ]
    let rarelyReached = reached.filter { outcomes[$0, default: 0] < 50 }
    #expect(rarelyReached.isEmpty, "\(outcomes)")
  }
}
