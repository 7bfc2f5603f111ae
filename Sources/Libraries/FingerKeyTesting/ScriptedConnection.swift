import FingerKey
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// Answers the bus methods that apps use, from a `ScriptedState`.
@EventLoop
final class ScriptedConnection: Connection {
  private let service: ScriptedService

  init(_ service: ScriptedService) {
    self.service = service
  }

  func close() {
    service.withState { $0.permits[ObjectIdentifier(self)] = nil }
  }

  func call(
    _ method: MethodName,
    _ values: [BusValue],
    progress: (@Sendable (TouchProgress) -> Void)?
  ) async throws(Refusal) -> [BusValue] {
    if Task.isCancelled { throw Refusal(.cancelled) }
    guard values.allSatisfy(\.canBeSentOnBus) else {
      throw Refusal(.invalid, ClientMessage.unsendableText)
    }
    guard service.isRunning else { throw Refusal(.serviceUnavailable) }

    let arguments = try CallArguments(values, of: method)
    let prompt = ScriptedPrompt(
      service: service,
      options: TouchOptions(arguments),
      progress: progress)
    service.withState { $0.refresh() }
    // Any call may have changed something that ends another call's prompt.
    defer { service.recheckPrompt() }
    return try await answer(arguments, prompt: prompt)
  }

  private func answer(
    _ arguments: CallArguments,
    prompt: ScriptedPrompt
  ) async throws(Refusal) -> [BusValue] {
    switch arguments.method {
    case .getStatus:
      let status = service.withState { $0.status(GetStatusArguments(arguments)) }
      return [.dictionary(status.fields)]
    case .listCredentials:
      let credentials = service.withState { $0.credentials() }
      return [.dictionaries(credentials.map(\.fields))]
    case .lock:
      service.withState { $0.userState.misses.lockOut() }
      return []
    case .unlock:
      let password = try PasswordArguments(arguments).password
      try service.withState { state throws(Refusal) in try state.acceptPassword(password) }
      return []
    case .verify:
      return try await prompt.run(for: AccessRequest(.verify, .signIn)) { _, _ in [] }
    case .trust:
      return try await trust(EnableArguments(arguments), prompt)
    case .getApp:
      let app = try arguments.app()
      let appState = service.withState { $0.appState(of: app) }
      return [.dictionary(appState.fields)]
    case .updateApp:
      let update = UpdateAppArguments(arguments, app: try arguments.app())
      try service.withState { state throws(Refusal) in try state.updateApp(update) }
      return []
    case .storeToken:
      return try await storeToken(StoreTokenArguments(arguments, app: arguments.app()), prompt)
    case .getToken:
      return try await getToken(GetTokenArguments(arguments, app: arguments.app()), prompt)
    case .replaceToken:
      return try replaceToken(ReplaceTokenArguments(arguments, app: arguments.app()))
    case .deleteToken:
      return delete(CredentialID(.token, try arguments.app()))
    case .createKey:
      return try await createKey(CreateKeyArguments(arguments, app: arguments.app()), prompt)
    case .sign:
      return try await sign(SignArguments(arguments, app: arguments.app()), prompt)
    case .deleteKey:
      return delete(CredentialID(.key, try arguments.app()))
    case .enable, .disable, .revoke, .signIn, .noteSignIn, .notePasswordChange, .cancel, .getLog,
      .getStatistics, .subscribe, .dismiss, .explainSignIn, .watchActivity, .reportActivity,
      .createSSHKey, .explainSSH, .signSSH, .deleteSSHKey, .listSSHKeys, .getPasskeyStatus, .enablePasskeys,
      .disablePasskeys, .listPasskeys, .findPasskeys, .authorizePasskey, .createPasskey, .signWithPasskeys,
      .renamePasskey, .deletePasskeys, .givePassword:
      throw Refusal(.invalid, ClientMessage.methodIsNotScripted(method: arguments.method.rawValue))
    }
  }

  private func trust(_ arguments: EnableArguments, _ prompt: ScriptedPrompt) async throws(Refusal) -> [BusValue] {
    try service.withState { state throws(Refusal) in
      try state.acceptPassword(arguments.password)
      try state.requireFingersWereShown(as: arguments.shownEnrollment)
    }
    return try await prompt.run(for: AccessRequest(.trust, .signIn)) { state, binding throws(Refusal) in
      try state.requireFingersWereShown(as: arguments.shownEnrollment)
      _ = state.userState.resumeSuspended(trusting: binding, given: state.policyInput)
      return []
    }
  }

  private func storeToken(
    _ arguments: StoreTokenArguments,
    _ prompt: ScriptedPrompt
  ) async throws(Refusal) -> [BusValue] {
    let id = CredentialID(.token, arguments.app)
    return try await prompt.run(
      for: AccessRequest(.create, id, isLasting: arguments.creation.isLasting),
      requiresHardware: arguments.creation.requiresHardware
    ) { state, binding throws(Refusal) in
      state.addRecord(id, boundTo: binding, options: arguments.creation)
      state.storeToken(arguments.secret, context: arguments.context, for: arguments.app)
      let credential = try state.describeExisting(id)
      return [.dictionary(credential.fields)]
    }
  }

  private func getToken(
    _ arguments: GetTokenArguments,
    _ prompt: ScriptedPrompt
  ) async throws(Refusal) -> [BusValue] {
    let id = CredentialID(.token, arguments.app)
    let connection = ObjectIdentifier(self)
    return try await prompt.use(id, arguments.use) { state, _ throws(Refusal) in
      guard let token = state.tokens[arguments.app] else {
        throw Refusal(.serviceUnavailable)
      }
      if arguments.wantsRefresh {
        try state.grantPermit(for: token, of: arguments.app, to: connection)
      }
      var credential = try state.describeExisting(id)
      credential.context = token.context
      return [.bytes(token.secret), .dictionary(credential.fields)]
    }
  }

  private func replaceToken(_ arguments: ReplaceTokenArguments) throws(Refusal) -> [BusValue] {
    try service.withState { state throws(Refusal) in
      try state.replaceToken(arguments, from: ObjectIdentifier(self))
    }
    return []
  }

  private func createKey(
    _ arguments: CreateKeyArguments,
    _ prompt: ScriptedPrompt
  ) async throws(Refusal) -> [BusValue] {
    let id = CredentialID(.key, arguments.app)
    return try await prompt.run(
      for: AccessRequest(.create, id, account: arguments.creation.account),
      requiresHardware: arguments.creation.requiresHardware
    ) { state, binding throws(Refusal) in
      state.addRecord(id, boundTo: binding, options: arguments.creation)
      state.generateKey(for: id)
      var credential = try state.describeExisting(id)
      if let challenge = arguments.challenge {
        credential.signature = state.sign(challenge, as: .register, with: id)
      }
      return [.dictionary(credential.fields)]
    }
  }

  private func sign(
    _ arguments: SignArguments,
    _ prompt: ScriptedPrompt
  ) async throws(Refusal) -> [BusValue] {
    let id = CredentialID(.key, arguments.app)
    return try await prompt.use(id, arguments.use) { state, _ in
      let signature = state.sign(arguments.challenge, as: arguments.action, with: id)
      return [.string(signature)]
    }
  }

  private func delete(_ id: CredentialID) -> [BusValue] {
    let existed = service.withState { $0.delete(id) }
    return [.bool(existed)]
  }
}
