import FingerKeyTesting
import Testing

let notes: AppID = "org.example.Notes"
let alice: AppSession = AppSession(
  account: "alice",
  token: Secret("alice-token"),
  context: ["role": "editor", "organisation": "Acme"])
let bob: AppSession = AppSession(account: "bob", token: Secret("bob-token"))
let day: Duration = .seconds(86400)
let texts: FlowTexts = FlowTexts()

struct Offline: Error {}
struct WrongAppPassword: Error {}

extension Outcome {
  var value: Value? {
    guard case .signedIn(let value) = self else { return nil }
    return value
  }

  var fallback: Fallback? {
    guard case .usePassword(let fallback) = self else { return nil }
    return fallback
  }
}

extension ScriptedService {
  /// Creates a flow, as a new run of the app would.
  func tokenSignIn(_ options: FlowOptions = FlowOptions()) -> TokenSignIn {
    TokenSignIn(app: notes, options: options, client: client)
  }

  /// Creates a flow in which alice has signed in with her password and turned the finger on.
  func enabledTokenSignIn(_ options: FlowOptions = FlowOptions()) async throws -> TokenSignIn {
    let signIn = tokenSignIn(options)
    await signIn.didSignIn(alice)
    script(.match)
    try await signIn.enable(reason: "Enable")
    return signIn
  }
}

extension TokenSignIn {
  /// Resumes with a server that accepts every session.
  func resume() async -> Outcome<AppSession> {
    await resume(reason: "Open") { _ in }
  }

  /// Signs in with the password, declines the offer, and returns whether there was one.
  func signInAndDeclineOffer() async throws -> Bool {
    var wasAsked = false
    await didSignIn(alice)
    try await offer(reason: "Offer") {
      wasAsked = true
      return false
    }
    return wasAsked
  }
}

/// Expects `body` to throw a refusal, and returns its reason.
func refusalReason(_ body: () async throws -> Void) async -> Reason? {
  let refusal = await #expect(throws: Refusal.self) {
    try await body()
  }
  return refusal?.reason
}

/// Runs `body` as an app does after its password button has cancelled the task.
func inACancelledTask(_ body: @escaping @Sendable () async throws -> Void) async throws {
  let task = Task {
    withUnsafeCurrentTask { $0?.cancel() }
    try await body()
  }
  try await task.value
}

/// Runs `body`, and cancels it when its prompt is waiting.
func cancelledAtThePrompt<Value: Sendable>(
  _ body: @escaping @Sendable (FlowOptions) async -> Value
) async -> Value {
  let progress = AsyncStream<FlowProgress>.makeStream()
  let options = FlowOptions { progress.continuation.yield($0) }
  let task = Task {
    defer { progress.continuation.finish() }
    return await body(options)
  }
  for await _ in progress.stream {
    task.cancel()
  }
  return await task.value
}
