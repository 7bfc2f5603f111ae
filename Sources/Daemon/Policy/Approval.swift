import FingerKeyCore
import FingerKeySettings

/// How long one touch or password goes on counting: for an SSH key's shell job, or until a passkey's one operation.
///
/// The service also ends it when the screen locks, when the seat changes, and at `fingerkey lock`.
package struct Approval: Sendable {
  /// The two clocks of the machine. Their difference is the time that it has slept.
  package struct Time: Sendable {
    package let sinceBoot: Duration
    package let awake: Duration

    package init(sinceBoot: Duration, awake: Duration) {
      self.sinceBoot = sinceBoot
      self.awake = awake
    }
  }

  package static let idleLimit: Duration = .seconds(15)
  private static let longestLife: Duration = .seconds(10 * TimeSpan.minute)
  /// The two clocks are not read at the same instant.
  private static let shortestSleep: Duration = .milliseconds(250)

  private let start: Time
  private var lastUse: Duration
  private let enrollment: Digest?
  private let resetIsForced: Bool
  private let suspension: Reason?
  private let publicKey: [UInt8]?

  package init(of record: CredentialRecord, given input: PolicyInput, at time: Time) {
    start = time
    lastUse = time.sinceBoot
    enrollment = input.enrollment
    resetIsForced = input.resetIsForced
    suspension = record.suspension
    publicKey = record.publicKey
  }

  package func isValid(for record: CredentialRecord, given input: PolicyInput, at time: Time) -> Bool {
    if time.sinceBoot - lastUse >= Self.idleLimit { return false }
    let age = time.sinceBoot - start.sinceBoot
    if age >= Self.longestLife { return false }
    let timeAsleep = age - (time.awake - start.awake)
    if timeAsleep >= Self.shortestSleep { return false }

    // The fingers have changed, or a new password was required.
    if input.enrollment != enrollment { return false }
    if input.resetIsForced != resetIsForced { return false }
    if record.suspension != suspension { return false }
    // Another key has the same name now.
    return record.publicKey == publicKey
  }

  package mutating func recordUse(at time: Time) {
    lastUse = time.sinceBoot
  }
}
