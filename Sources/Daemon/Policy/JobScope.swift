/// What an approval for a shell job covers. A request is covered only if all of this is the same.
package struct JobScope: Hashable, Sendable {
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
