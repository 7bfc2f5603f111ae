import FingerKeyCore
import FingerKeySettings

/// One touch or password that goes on covering a shell job, for one key and purpose.
///
/// The service also ends it when the screen locks, when the seat changes, and at `fingerkey lock`.
package struct JobApproval: Sendable {
  /// What is approved. A request is covered only if all of this is the same.
  package struct Scope: Hashable, Sendable {
    package enum Purpose: Hashable, Sendable {
      case login
      case signature(namespace: String)
      case certificate
    }

    package let id: CredentialID
    package let purpose: Purpose
    package let job: ShellJob
    /// The agent names the job's process, so no other caller may use what it was given.
    package let agentPID: Int32

    package init(id: CredentialID, purpose: Purpose, job: ShellJob, agentPID: Int32) {
      self.id = id
      self.purpose = purpose
      self.job = job
      self.agentPID = agentPID
    }
  }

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
