import FingerKeyDBus
import FingerKeySystem
import Testing

@testable import FingerKey

/// The app that most tests store a token for.
let notes: AppID = "org.example.Notes"

/// A call that needs a touch.
struct Touch<Value: Sendable>: Sendable {
  let call: @EventLoop @Sendable (Client, Prompt) async throws -> Value
}

extension Touch<Void> {
  static let enable: Self = enabling(with: password, enrollment: nil)

  static let verify: Self = Touch { client, prompt in
    try await client.verify(prompt: prompt)
  }

  static func enabling(with password: Secret, enrollment: String?) -> Self {
    Touch { client, prompt in
      try await client.enable(password: password, enrollment: enrollment, prompt: prompt)
    }
  }

  static func signIn(_ service: String = "sudo") -> Self {
    Touch { client, prompt in
      try await client.call(.signIn, [.string(service)], prompt: prompt)
    }
  }

  static func store(
    _ text: String,
    for app: AppID = notes,
    account: String? = nil,
    context: String? = nil,
    lifetime: Lifetime = .standard,
    requireHardware: Bool = false,
    allowPassword: Bool = false
  ) -> Self {
    Touch { client, prompt in
      try await client.storeToken(
        Secret(text),
        for: app,
        account: account,
        context: context,
        lifetime: lifetime,
        requireHardware: requireHardware,
        allowPassword: allowPassword,
        prompt: prompt)
    }
  }

  static let trust: Self = Touch { client, prompt in
    let enrollment = try #require(try await client.status(readers: false).enrollment)
    try await client.trust(password: password, enrollment: enrollment, prompt: prompt)
  }

  static func storeLasting(_ text: String, for app: AppID = notes) -> Self {
    Touch { client, prompt in
      try await client.storeLastingToken(Secret(text), for: app, prompt: prompt)
    }
  }

  static func refresh(_ exchange: @escaping @EventLoop @Sendable () async throws -> String) -> Self {
    Touch { client, prompt in
      try await client.refreshToken(for: notes, prompt: prompt) { _ in
        Secret(try await exchange())
      }
    }
  }
}

extension Touch<Token> {
  static func token(
    for app: AppID = notes,
    account: String? = nil,
    password: Secret? = nil
  ) -> Self {
    Touch { client, prompt in
      try await client.token(for: app, account: account, password: password, prompt: prompt)
    }
  }
}

extension Touch<NewKey> {
  static func createKey(
    for app: AppID = notes,
    account: String? = nil,
    challenge: String? = nil,
    allowPassword: Bool = false
  ) -> Self {
    Touch { client, prompt in
      try await client.createKey(
        for: app,
        account: account,
        challenge: challenge,
        allowPassword: allowPassword,
        prompt: prompt)
    }
  }
}

extension Touch<String> {
  static func sign(_ challenge: String, account: String? = nil, password: Secret? = nil) -> Self {
    Touch { client, prompt in
      try await client.sign(
        challenge,
        for: notes,
        account: account,
        password: password,
        prompt: prompt)
    }
  }
}

extension Prompt {
  /// A prompt without any option.
  static let plain: Prompt = Prompt(reason: nil)
  /// A prompt that ends after the first miss.
  static let oneAttempt: Prompt = Prompt(reason: nil, attempts: 1)
}

/// Runs `body`, and returns its refusal. It returns nil after a success.
@EventLoop
func refusal<Value>(of body: @EventLoop () async throws -> Value) async -> Refusal? {
  do {
    _ = try await body()
    return nil
  } catch let refusal as Refusal {
    return refusal
  } catch {
    Issue.record(error)
    return nil
  }
}

/// Runs `body`, and returns the reason of its refusal. It returns nil after a success.
@EventLoop
func refusalReason<Value>(of body: @EventLoop () async throws -> Value) async -> Reason? {
  await refusal(of: body)?.reason
}

/// A text of this many bytes.
func text(bytes count: Int) -> String {
  String(repeating: "x", count: count)
}
