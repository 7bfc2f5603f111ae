import FingerKey
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem
import Synchronization

/// Gets one signature from the service: by the job's approval, by a touch, or by the account password.
@EventLoop
struct Signing {
  private static let passwordTries: Int = 3
  /// After one of these the user has been asked, and has not agreed.
  private static let reasonsThatEndJob: [Reason] = [
    .cancelled, .timedOut, .passwordChosen, .wrongPassword, .tooManyAttempts,
  ]

  private let request: SSHSigningRequest
  private let client: ClientProcess
  private let job: PromptQueue.Job
  private let service: KeyService
  private let queue: PromptQueue

  init(_ request: SSHSigningRequest, for client: ClientProcess, shared: AgentConnection.Shared) throws(Refusal) {
    guard let status = client.status else { throw Refusal(.notAllowed, ServiceMessage.unidentifiedCaller) }
    self.request = request
    self.client = client
    service = shared.service
    queue = shared.queue
    job = PromptQueue.Job(
      processGroup: status.processGroup,
      leaderStart: ClientProcess(pid: status.processGroup)?.status?.startTime,
      controlGroups: client.controlGroups,
      isForwarded: request.isForwarded)
  }

  func run() async throws(Refusal) -> [UInt8] {
    do {
      return try await signInTurn()
    } catch {
      guard error.has(SSHKeyMessage.approvalHasEnded) else { throw error }
      return try await signInTurn()
    }
  }

  private func signInTurn() async throws(Refusal) -> [UInt8] {
    let ticket = queue.join(job)
    defer { queue.leave(ticket) }
    while !Task.isCancelled {
      // An answer that was asked for before our turn may not show the approval of the prompt before ours.
      let isOurTurn = queue.isFirst(ticket)
      let explanation = try await service.explain(request)
      if explanation.isApproved {
        queue.leave(ticket)
        return try await signAsApproved(explanation)
      }
      try queue.requireNotRefused(ticket)
      if isOurTurn {
        return try await askUser(explanation, holding: ticket)
      }
      await ticket.waitForChange()
    }
    throw Refusal.stopped
  }

  /// The service prompts after all if the approval has ended meanwhile. If it cannot, the request has to queue again.
  private func signAsApproved(_ explanation: SSHExplanation) async throws(Refusal) -> [UInt8] {
    do {
      return try await sign(request, prompt: prompt(showing: explanation))
    } catch {
      guard error.isAboutFinger, error.reason != .timedOut else { throw error }
      throw Refusal(.busy, SSHKeyMessage.approvalHasEnded)
    }
  }

  private func askUser(
    _ explanation: SSHExplanation,
    holding ticket: PromptQueue.Ticket
  ) async throws(Refusal) -> [UInt8] {
    do {
      let signature = try await signByTouchOrPassword(explanation)
      queue.wakeOthers(ofSameJobAs: ticket)
      return signature
    } catch {
      // A client that hangs up speaks only for itself.
      if !Task.isCancelled, Self.reasonsThatEndJob.contains(error.reason) {
        queue.refuseOthers(ofSameJobAs: ticket, with: error)
      }
      throw error
    }
  }

  private func signByTouchOrPassword(_ firstExplanation: SSHExplanation) async throws(Refusal) -> [UInt8] {
    var request = request
    var explanation = firstExplanation
    if let hostKey = request.hostKey, let name = await KnownHosts.name(for: hostKey, among: client.arguments) {
      request.hostName = name
      explanation = try await service.explain(request)
    }
    do {
      return try await sign(request, prompt: prompt(showing: explanation))
    } catch {
      // After a time-out nobody is there to type.
      guard error.isAboutFinger, error.reason != .timedOut else { throw error }
      let question = PasswordQuestion(client: client, request: explanation.text, isForwarded: request.isForwarded)
      return try await signByPassword(request, asking: question, after: error)
    }
  }

  private func signByPassword(
    _ request: SSHSigningRequest,
    asking question: PasswordQuestion,
    after fingerRefusal: Refusal
  ) async throws(Refusal) -> [UInt8] {
    var refusal = fingerRefusal
    var wrongPassword: Secret?
    for _ in 0..<Self.passwordTries {
      let password = try await question.ask(after: refusal)
      // A script in `SSH_ASKPASS` gives the same answer each time.
      if password == wrongPassword { break }
      do {
        return try await sign(request, password: password, prompt: Prompt(reason: nil))
      } catch {
        guard error.reason == .wrongPassword else { throw error }
        refusal = error
        wrongPassword = password
      }
    }
    throw refusal
  }

  private func sign(
    _ request: SSHSigningRequest,
    password: Secret? = nil,
    prompt: Prompt
  ) async throws(Refusal) -> [UInt8] {
    // A connection can outlive its process, and the service would then judge another one that has the same id.
    guard client.status != nil else { throw Refusal(.notAllowed, ServiceMessage.unidentifiedCaller) }
    return try await service.sign(request, password: password, prompt: prompt)
  }

  /// A prompt that appears on the client's terminal, unless the desktop shows it.
  private func prompt(showing explanation: SSHExplanation) -> Prompt {
    let hasShownRequest = Atomic(false)
    return Prompt(reason: nil) { [client] progress in
      guard !progress.isOnDesktop, let terminal = ClientTerminal(of: client) else { return }
      if !hasShownRequest.exchange(true, ordering: .relaxed) {
        terminal.write(line: explanation.text)
      }
      terminal.write(line: progress.message)
    }
  }
}

extension SSHExplanation {
  fileprivate var text: String { request?.text ?? "" }
}
