import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// Has the system prompt ask for the account password, for a caller that cannot ask itself, as a browser cannot.
///
/// The password goes from the prompt to the service, which checks it. The caller never sees it.
@EventLoop
final class PasswordQuestions {
  private struct Question {
    let call: IdentifiedCall
    var viewers: [String]
    /// Gets a value once the service has accepted the password.
    let acceptance: Mailbox<Bool>
  }

  private static let timeoutSeconds: Int = 120

  private let bus: Bus
  private let passwords: PasswordVerifier
  private let seatWatcher: SeatWatcher
  private var questions: [UInt64: Question] = [:]

  init(bus: Bus, passwords: PasswordVerifier, seatWatcher: SeatWatcher) {
    self.bus = bus
    self.passwords = passwords
    self.seatWatcher = seatWatcher
  }

  /// Returns only if one of the viewers gives the correct password.
  ///
  /// - Parameter cause: Why the finger cannot be used. It is nil if the user has chosen the password.
  func ask(
    _ viewers: [String],
    about request: AccessRequest,
    because cause: Refusal?,
    for call: IdentifiedCall
  ) async throws(Refusal) {
    if questions.values.contains(where: { $0.call.owner == call.owner }) {
      throw Refusal(.busy, PasskeyMessage.questionIsOpen)
    }
    let id = UInt64.random(in: PromptNotifier.promptIDs)
    let acceptance = Mailbox<Bool>()
    questions[id] = Question(call: call, viewers: viewers, acceptance: acceptance)

    let accepted = AcceptedPayload(timeout: Self.timeoutSeconds, isEnabled: true, skipsPasswordReport: false)
    bus.emitProgress(accepted, to: call.sender)
    var opened = call.openedPayload(for: request)
    opened.asksPassword = true
    opened.cause = cause
    send(opened, about: id)

    let seatTask = EventLoop.start {
      await self.seatWatcher.watch(for: call) { self.recheck(request, of: call) }
    }
    let isAccepted = await acceptance.next(until: timeSinceBoot() + .seconds(Self.timeoutSeconds)) != nil
    seatTask.cancel()

    let refusal = call.active.interruption ?? (isAccepted ? nil : Refusal(.timedOut))
    send(ClosedPayload(refusal: refusal), about: id)
    questions[id] = nil
    if let refusal { throw refusal }
  }

  /// Checks the password. After a wrong one, the question stays open.
  func answer(_ id: UInt64, with password: Secret, from call: IdentifiedCall) async throws(Refusal) {
    let hasEnded = Refusal(.cancelled, PasskeyMessage.questionHasEnded)
    guard let question = question(id, shownBy: call.sender), question.call.owner == call.owner else { throw hasEnded }
    try await passwords.accept(password, from: call)
    guard questions[id] != nil else { throw hasEnded }
    question.acceptance.post(true)
  }

  func dismiss(_ id: UInt64, shownBy viewer: String, as reason: Reason) {
    question(id, shownBy: viewer)?.call.interrupt(Refusal(reason))
  }

  /// Ends each question that no other viewer shows.
  func removeViewer(_ viewer: String) {
    for (id, question) in questions {
      questions[id]?.viewers.removeAll { $0 == viewer }
      if question.viewers == [viewer] {
        question.call.interrupt(.noSystemPrompt)
      }
    }
  }

  private func question(_ id: UInt64, shownBy viewer: String) -> Question? {
    guard let question = questions[id], question.viewers.contains(viewer) else { return nil }
    return question
  }

  /// The user may have locked the screen, or left the seat.
  private func recheck(_ request: AccessRequest, of call: IdentifiedCall) {
    do {
      try passwords.requireCouldOpen(request, for: call)
    } catch {
      call.interrupt(error)
    }
  }

  private func send(_ payload: some EventPayload, about id: UInt64) {
    for viewer in questions[id]?.viewers ?? [] {
      bus.emitPrompt(payload, id: id, to: viewer)
    }
  }
}
