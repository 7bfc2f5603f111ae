import FingerKey
import FingerKeyAgentProtocol
import FingerKeyMessages
import FingerKeySSH
import FingerKeySystem

/// Answers one client's requests, in order. What is not about our keys goes to the user's other agent.
@EventLoop
final class AgentConnection {
  /// What all connections have in common.
  @EventLoop
  struct Shared {
    let loopCheck: LoopCheck
    let service: KeyService = KeyService()
    let queue: PromptQueue = PromptQueue()
    let reporter: RefusalReporter = RefusalReporter()
  }

  private let socket: AgentSocket
  private let client: ClientProcess
  private let shared: Shared
  private let upstream: UpstreamAgent
  private var bindings: SessionBindings
  /// Our keys, as this client has last been told of them.
  private var listedKeys: [SSHKey]?

  init(socket: AgentSocket, client: ClientProcess, shared: Shared) {
    self.socket = socket
    self.client = client
    self.shared = shared
    upstream = UpstreamAgent(for: client, loopCheck: shared.loopCheck)
    bindings = SessionBindings(isFromSSH: client.isSSH)
  }

  /// Returns when the client closes, stalls or sends a message of a bad size.
  ///
  /// - Parameter onHangUp: Is called if the client leaves while it waits for an answer. It has to cancel this task.
  func serve(onHangUp: @escaping @EventLoop () -> Void) async {
    do throws(AgentSocket.Failure) {
      while true {
        let message = try await socket.receive()
        var hangUpWatch: Watch?
        hangUpWatch = socket.watch(for: .hangUp) {
          hangUpWatch.take()?.cancel()
          onHangUp()
        }
        let answer = await answer(to: message)
        hangUpWatch.take()?.cancel()
        try await socket.send(answer ?? Secret(AgentMessage.failure))
      }
    } catch {
      guard error == .badSize else { return }
      try? await socket.send(Secret(AgentMessage.failure))
    }
  }

  /// The result is nil for a failure.
  private func answer(to message: Secret) async -> Secret? {
    let request = AgentRequest { count in
      message.withBytes { Array($0.prefix(count)) }
    }
    switch request {
    case .listIdentities:
      return await listIdentities(message)
    case .sign(let blob, let data):
      guard let key = await ownKey(for: blob) else { return await upstream.ask(message, mayPrompt: true) }
      return await sign(data, with: key)
    case .bind(let binding):
      let isAccepted = add(binding)
      // The other agent needs every binding, to limit where its own keys are used.
      _ = await upstream.ask(message, mayPrompt: false)
      return isAccepted ? Secret(AgentMessage.success) : nil
    case .checkLoop(let check):
      return check == shared.loopCheck ? Secret(check.ownAnswer) : nil
    case .otherExtension:
      return await upstream.ask(message, mayPrompt: false)
    case .other:
      if let answer = await upstream.ask(message, mayPrompt: true) { return answer }
      shared.reporter.report(Refusal(.notAllowed, SSHAgentMessage.noOtherAgent), to: client)
      return nil
    case .malformed:
      return nil
    }
  }

  private func add(_ binding: SessionBinding?) -> Bool {
    guard bindings.add(binding), let binding else { return false }
    guard client.isSSH, !binding.isForwarding else { return true }
    // One ssh logs in once. A further login comes from a socket that it has passed on with `-R`.
    if !SeenLogins.recordFirstLogin(of: client) {
      bindings.markAsForwarded()
    }
    return true
  }

  // MARK: Listing

  /// The other agent's keys come first, so that ours push none of them beyond a server's `MaxAuthTries`.
  private func listIdentities(_ request: Secret) async -> Secret {
    let ownKeys = EventLoop.start { await self.shared.service.usableKeys() }
    let answer = await upstream.ask(request, mayPrompt: false)
    var list = (try? IdentityList(message: answer?.unprotectedBytes ?? [])) ?? IdentityList()
    let keys = await ownKeys.value
    listedKeys = keys
    for key in keys {
      list.add(key.blob, comment: key.name)
      if let certificate = certificate(for: key) {
        list.add(certificate, comment: key.name)
      }
    }
    return Secret(list.message)
  }

  private func certificate(for key: SSHKey) -> [UInt8]? {
    guard let home = environmentVariable("HOME"), let publicKey = SSHPublicKey(blob: key.blob) else { return nil }
    let path = "\(home)/.ssh/fingerkey/\(key.name)-cert.pub"
    guard let contents = try? File(path).read(limit: Limits.sshData) else { return nil }
    return KeyFiles.certificate(in: contents.revealText(), for: publicKey)
  }

  // MARK: Signing

  /// Finds our key for a plain key or a certificate.
  private func ownKey(for blob: [UInt8]) async -> SSHKey? {
    guard let plainBlob = SSHPublicKey(blob: blob)?.blob else { return nil }
    if let listedKeys {
      return listedKeys.first { $0.blob == plainBlob }
    }
    return await shared.service.usableKeys().first { $0.blob == plainBlob }
  }

  private func sign(_ data: [UInt8], with key: SSHKey) async -> Secret? {
    do throws(Refusal) {
      let signing = try Signing(request(toSign: data, with: key), for: client, shared: shared)
      return Secret(AgentMessage.signResponse(try await signing.run()))
    } catch {
      shared.reporter.report(error, to: client)
      return nil
    }
  }

  private func request(toSign data: [UInt8], with key: SSHKey) throws(Refusal) -> SSHSigningRequest {
    guard data.count <= Limits.sshData else {
      throw Refusal(.tooLarge, SSHKeyMessage.dataTooLarge(limit: Limits.sshData))
    }
    var request = SSHSigningRequest(keyName: key.name, data: data, clientPID: client.pid)
    let login = try? SSHLogin(data)
    request.isForwarded = bindings.isForwarded(signingLogin: login != nil)
    if let login {
      guard bindings.allows(login) else { throw Refusal(.notAllowed, SSHAgentMessage.loginIsNotBound) }
      request.hostKey = bindings.hostKey(of: login)
    }
    return request
  }
}
