import FingerKeySystem
import Testing

@Suite(.timeLimit(.minutes(5))) @EventLoop
struct MailboxTests {
  /// An app's task, unlike the loop's own, lets other jobs run at every `await` before the wait begins.
  @Test(arguments: 0..<8)
  func anEventOrACancelAtTheStartOfTheWaitEndsIt(jobCount: Int) async {
    let mailbox = Mailbox<Int>()
    run(afterJobs: jobCount) { mailbox.post(7) }
    #expect(await mailbox.next() == 7)

    let waiting = Task { await mailbox.next() }
    run(afterJobs: jobCount) { waiting.cancel() }
    #expect(await waiting.value == nil)
  }

  /// Runs `body` on the loop, at the end of a chain of `jobCount` other jobs.
  private func run(afterJobs jobCount: Int, _ body: @escaping @EventLoop () -> Void) {
    EventLoop.start {
      if jobCount == 0 {
        body()
      } else {
        run(afterJobs: jobCount - 1, body)
      }
    }
  }
}
