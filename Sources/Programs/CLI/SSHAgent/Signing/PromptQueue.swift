import FingerKeyCore
import FingerKeySystem
import Glibc

/// The requests that may need a prompt, in their order of arrival but with local ones first. Only the first may prompt.
@EventLoop
final class PromptQueue {
  /// The requests that share one answer of the user's. This grants nothing: the service decides what is approved.
  struct Job: Hashable {
    let processGroup: pid_t
    /// It tells the job from a later one with the same id.
    let leaderStart: UInt64?
    let controlGroups: String?
    let isForwarded: Bool
  }

  /// One request's place in the queue.
  @EventLoop
  final class Ticket {
    fileprivate let job: Job
    fileprivate let changes: Mailbox<Void> = Mailbox()
    fileprivate var refusal: Refusal?

    fileprivate init(job: Job) {
      self.job = job
    }

    /// Waits until the ticket is the first, its job has got an answer, or the task is cancelled.
    func waitForChange() async {
      _ = await changes.next()
    }
  }

  private struct RecentRefusal {
    let refusal: Refusal
    var end: Duration
  }

  /// A job that runs a few requests at a time sends more after a refusal. They share it until they pause this long.
  private static let refusalLifetime: Duration = .seconds(5)

  private var tickets: [Ticket] = []
  private var recentRefusals: [Job: RecentRefusal] = [:]

  /// The caller has to call `leave` afterwards.
  func join(_ job: Job) -> Ticket {
    let now = timeSinceBoot()
    recentRefusals = recentRefusals.filter { $0.value.end > now }
    recentRefusals[job]?.end = now + Self.refusalLifetime
    let ticket = Ticket(job: job)
    ticket.refusal = recentRefusals[job]?.refusal
    // Another machine must not make the user's own requests wait behind a row of its prompts.
    let firstWaitingForwarded = tickets.dropFirst().firstIndex(where: \.job.isForwarded)
    let place = job.isForwarded ? nil : firstWaitingForwarded
    tickets.insert(ticket, at: place ?? tickets.endIndex)
    return ticket
  }

  /// A second call does nothing.
  func leave(_ ticket: Ticket) {
    let wasFirst = isFirst(ticket)
    tickets.removeAll { $0 === ticket }
    if wasFirst {
      tickets.first?.changes.post(())
    }
  }

  func isFirst(_ ticket: Ticket) -> Bool {
    tickets.first === ticket
  }

  /// Throws if the user has declined a prompt of the ticket's job.
  func requireNotRefused(_ ticket: Ticket) throws(Refusal) {
    if let refusal = ticket.refusal { throw refusal }
  }

  /// Lets the job's other requests find out whether they are approved, before another job's prompt ends.
  func wakeOthers(ofSameJobAs ticket: Ticket) {
    if ticket.job.isForwarded { return }
    for other in tickets where other.job == ticket.job {
      other.changes.post(())
    }
  }

  func refuseOthers(ofSameJobAs ticket: Ticket, with refusal: Refusal) {
    for other in tickets where other.job == ticket.job {
      other.refusal = refusal
      other.changes.post(())
    }
    // All commands on the other machine look like one job, so the user's next one would be refused too.
    if ticket.job.isForwarded { return }
    recentRefusals[ticket.job] = RecentRefusal(refusal: refusal, end: timeSinceBoot() + Self.refusalLifetime)
  }
}
