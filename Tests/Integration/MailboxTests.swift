import FingerKeySystem
import Testing

@Suite(.timeLimit(.minutes(5))) @EventLoop
struct MailboxTests {
  /// An app's task, unlike the loop's own, lets other jobs run at every `await` on its way into the wait.
  @Test(arguments: 0..<8)
  func whatComesJustAsTheWaitBeginsEndsIt(jobsLater: Int) async {
    let mailbox = Mailbox<Int>()
    later(jobsLater) { mailbox.post(7) }
    #expect(await mailbox.next() == 7)
    let waiting = Task { await mailbox.next() }
    later(jobsLater) { waiting.cancel() }
    #expect(await waiting.value == nil)
  }

  private func later(_ jobs: Int, _ body: @escaping @EventLoop () -> Void) {
    EventLoop.start { jobs == 0 ? body() : later(jobs - 1, body) }
  }
}
