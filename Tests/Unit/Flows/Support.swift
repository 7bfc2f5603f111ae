import FingerKeyTesting
import Synchronization
import Testing

let notes: AppID = "org.example.Notes"
let alice = AppSession(
  account: "alice", token: Secret("alice-token"), context: ["role": "editor", "organisation": "Acme"])
let bob = AppSession(account: "bob", token: Secret("bob-token"))
let day = Duration.seconds(86400)
let texts = FlowTexts()

struct Offline: Error {}
struct WrongAppPassword: Error {}

extension Outcome {
  var value: Value? { if case .signedIn(let value) = self { value } else { nil } }
  var fallback: Fallback? { if case .usePassword(let why) = self { why } else { nil } }
}

extension ScriptedService {
  /// A new one stands for a new run of the app.
  func tokenSignIn(_ options: FlowOptions = FlowOptions()) -> TokenSignIn {
    TokenSignIn(app: notes, options: options, client: client)
  }

  /// alice has signed in with her password and turned the finger on.
  func enabledTokenSignIn(_ options: FlowOptions = FlowOptions()) async throws -> TokenSignIn {
    let signIn = tokenSignIn(options)
    await signIn.didSignIn(alice)
    script(.match)
    try await signIn.enable(reason: "Enable")
    return signIn
  }
}

extension TokenSignIn {
  func resume() async -> Outcome<AppSession> { await resume(reason: "Open") { _ in } }

  /// Signs in with the password, and says whether the offer came. It gets a no.
  func isOffered() async throws -> Bool {
    var wasAsked = false
    await didSignIn(alice)
    try await offer(reason: "Offer") {
      wasAsked = true
      return false
    }
    return wasAsked
  }
}

func reason(_ body: () async throws -> Void) async -> Reason? {
  await #expect(throws: Refusal.self) { try await body() }?.reason
}

final class Shared<Value: Sendable>: Sendable {
  private let storage: Mutex<Value>

  init(_ value: Value) { storage = Mutex(value) }

  var value: Value {
    get { storage.withLock { $0 } }
    set { storage.withLock { $0 = newValue } }
  }
}

/// As an app goes on after its password button has cancelled the task.
func inACancelledTask(_ body: @escaping @Sendable () async throws -> Void) async throws {
  try await Task {
    withUnsafeCurrentTask { $0?.cancel() }
    try await body()
  }.value
}

/// Runs `body`, and cancels it when its prompt is waiting.
func cancelledAtThePrompt<Value: Sendable>(_ body: @escaping @Sendable (FlowOptions) async -> Value) async -> Value {
  let (events, sink) = AsyncStream<FlowProgress>.makeStream()
  let task = Task {
    defer { sink.finish() }
    return await body(FlowOptions { sink.yield($0) })
  }
  for await _ in events { task.cancel() }
  return await task.value
}
