import FingerKey
import FingerKeyDBus
import FingerKeyPolicy
import FingerKeySystem

/// Answers the bus methods that apps use, from a `ScriptedState`.
@EventLoop
final class ScriptedConnection: Connection {
  private typealias Answer = (inout ScriptedState) -> [BusValue]

  private let service: ScriptedService
  private var options: BusDictionary = [:]
  private var progress: (@Sendable (TouchProgress) -> Void)?
  /// The token that this connection may replace, and until when.
  private var permit: (secret: Secret?, end: Duration)?

  init(_ service: ScriptedService) { self.service = service }

  func close() {}

  func call(
    _ method: String, _ arguments: [BusValue], progress: (@Sendable (TouchProgress) -> Void)?
  ) async throws(Refusal) -> [BusValue] {
    guard !Task.isCancelled else { throw Refusal(.cancelled) }
    guard service.isRunning else { throw Refusal(.serviceUnavailable) }
    (options, self.progress) = (arguments.last?.dictionary ?? [:], progress)
    for name in ["account", "last-account", "reason"] { try options[name]?.string?.checkAsLabel(.option(name)) }
    try check(size: options["context"]?.string?.utf8.count, limit: Limits.context)
    try check(size: options["challenge"]?.string?.utf8.count, limit: Limits.challenge)
    change { $0.ledger.review($0.facts) }
    switch method {
    case "GetStatus": return [.dictionary(change { $0.status() })]
    case "ListCredentials": return [.dictionaries(change { $0.ledger.records.keys.map($0.describe) })]
    case "Lock": change { $0.ledger.misses.lockOut() }
    case "Unlock": try change { world throws(Refusal) in try world.accept(password: arguments.first?.bytes) }
    case "Verify": return try await touch(for: AccessRequest(.verify, .signIn)) { _ in [] }
    default:
      guard let name = arguments.first?.string else { throw Self.unknown(method) }
      return try await call(method, for: AppID(validating: name), arguments.dropFirst().first)
    }
    return []
  }

  private func call(_ method: String, for app: AppID, _ argument: BusValue?) async throws(Refusal) -> [BusValue] {
    let (token, key) = (CredentialID(.token, app), CredentialID(.key, app))
    switch method {
    case "GetApp":
      let record = change { $0.ledger.apps[app] } ?? AppRecord()
      var state: BusDictionary = ["credentials": .dictionaries(change { [token, key].map($0.describe) })]
      (state["declined"], state["last-account"]) = (.bool(record.isDeclined), record.lastAccount.map(BusValue.string))
      return [.dictionary(state)]
    case "UpdateApp":
      var record = change { $0.ledger.apps[app] } ?? AppRecord()
      if let account = options["last-account"]?.string { record.lastAccount = account.isEmpty ? nil : account }
      record.isDeclined = options["declined"]?.bool ?? record.isDeclined
      change { $0.ledger.apps[app] = record }
      return []
    case "StoreToken":
      let secret = try secret(in: argument)
      return try await touch(for: AccessRequest(.create, token)) { world in
        world.tokens[app] = (secret, options["context"])
        return [.dictionary(world.describe(token))]
      }
    case "ReplaceToken":
      let (secret, permit) = (try secret(in: argument), permit.take())
      return try change { world throws(Refusal) in
        try world.check(AccessRequest(.use, token), options)
        guard let permit, world.uptime < permit.end, permit.secret === world.tokens[app]?.secret else {
          throw Refusal(.notAllowed, "A token can be replaced only once, just after its own touch; refresh it again.")
        }
        world.tokens[app]?.secret = secret
        return []
      }
    case "GetToken":
      return try await use(token) { world in
        permit = (world.tokens[app]?.secret, world.uptime + .seconds(Limits.refreshSeconds))
        var credential = world.describe(token)
        credential["context"] = world.tokens[app]?.context
        return world.tokens[app].map { [.bytes($0.secret), .dictionary(credential)] } ?? []
      }
    case "CreateKey":
      return try await touch(for: AccessRequest(.create, key, account: options["account"]?.string)) { world in
        var credential = world.describe(key)
        credential["signature"] = options["challenge"]?.string.map { world.sign($0, as: .register, with: key) }
        return [.dictionary(credential)]
      }
    case "Sign":
      let (challenge, action) = (argument?.string ?? "", options["action"]?.string.flatMap(KeyAction.init))
      try check(size: challenge.utf8.count, limit: Limits.challenge)
      return try await use(key) { [$0.sign(challenge, as: action ?? .signIn, with: key)] }
    case "DeleteToken", "DeleteKey":
      return [.bool(change { $0.ledger.records.removeValue(forKey: method == "DeleteKey" ? key : token) } != nil)]
    default: throw Self.unknown(method)
    }
  }

  private func use(_ id: CredentialID, answer: Answer) async throws(Refusal) -> [BusValue] {
    let password = options["password"]?.bytes
    let ask = AccessRequest(password == nil ? .use : .useByPassword, id, account: options["account"]?.string)
    guard let password else { return try await touch(for: ask, answer: answer) }
    try change { world throws(Refusal) in
      do throws(Refusal) { try world.check(ask, options) } catch { if !error.reason.isLiftedByPassword { throw error } }
      try world.accept(password: password)
    }
    return try grant(ask, answer)
  }

  /// As in the real service, no other call comes between the decision and the answer.
  private func grant(_ ask: AccessRequest, _ answer: Answer) throws(Refusal) -> [BusValue] {
    try change { world throws(Refusal) in
      try world.acceptMatch(for: ask, options)
      return answer(&world)
    }
  }

  /// Plays the script up to a match.
  private func touch(for ask: AccessRequest, answer: Answer) async throws(Refusal) -> [BusValue] {
    try change { world throws(Refusal) in
      try world.check(ask, options)
      guard !exchange(&world.isPrompting, with: true) else { throw Refusal(.busy) }
      world.prompts.append(options["reason"]?.string ?? "")
    }
    defer { change { $0.isPrompting = false } }
    var triesLeft = min(options["attempts"]?.integer ?? .max, change { $0.triesLeft })
    show(.waiting, "Touch the fingerprint reader.", triesLeft)
    while !Task.isCancelled {
      switch change({ $0.steps.isEmpty ? .refusal(.timedOut) : $0.steps.removeFirst() }).action {
      case .match: return try grant(ask, answer)
      case .refusal(let reason): throw Refusal(reason, for: ask.id.kind)
      case .badScan: show(.retry, "The reader could not read that; try again.", nil)
      case .wait: while !Task.isCancelled { await EventLoop.sleep(for: .seconds(3600)) }
      case .miss:
        try change { world throws(Refusal) in
          world.ledger.misses.add(under: world.rules, at: world.facts.now)
          try world.check(ask, options)
        }
        triesLeft -= 1
        guard triesLeft > 0 else { throw Refusal(.tooManyAttempts) }
        show(.miss, "That finger did not match.", triesLeft)
        show(.waiting, "Touch the fingerprint reader.", triesLeft)
      }
    }
    throw Refusal(.cancelled)
  }

  private func show(_ kind: TouchProgress.Kind, _ message: String, _ triesLeft: Int?) {
    var details: BusDictionary = ["message": .string(message)]
    details["tries-left"] = triesLeft.map(BusValue.count)
    if let news = TouchProgress(event: kind.rawValue, details) { progress?(news) }
  }

  private func secret(in argument: BusValue?) throws(Refusal) -> Secret {
    guard let secret = argument?.bytes else { throw Refusal(.invalid) }
    try check(size: secret.count, limit: Limits.secret)
    return secret
  }

  private func check(size: Int?, limit: Int) throws(Refusal) {
    guard let size else { return }
    guard (1...limit).contains(size) else { throw Refusal(size == 0 ? .invalid : .tooLarge) }
  }

  private func change<Value: Sendable, Failure>(_ body: (inout ScriptedState) throws(Failure) -> Value) throws(Failure)
    -> Value
  {
    try service.world.withLock { world throws(Failure) in try body(&world) }
  }

  private static func unknown(_ method: String) -> Refusal {
    Refusal(.invalid, "The scripted service has no \(method); test that against the real service.")
  }
}
