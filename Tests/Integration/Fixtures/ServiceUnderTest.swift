import FingerKey
import FingerKeySystem
import Testing

/// The real or the scripted service, for one user whose enrolled finger is called "index".
@EventLoop
protocol ServiceUnderTest: AnyObject, Sendable {
  var client: Client { get }
  var accountPassword: Secret { get }

  /// Is called before a prompt, with all the fingers that the test has for it.
  func prepareReader(for fingers: [String])
  /// Is called with the next of those fingers each time the reader is armed.
  func present(_ finger: String) throws

  func passTime(seconds: Int)
  func turnOffInSettings()
  func removeReader()
  func enrollLeftThumb() async throws
  func revokeAll() async throws
}

extension ServiceUnderTest {
  var misses: Int {
    get async throws { try await client.status(readers: false).misses }
  }

  /// Starts a call that needs a touch.
  func begin<Value>(
    _ touch: Touch<Value>,
    _ prompt: Prompt = .plain
  ) -> Running<Value, TouchProgress> {
    Running { [client] progress in
      var prompt = prompt
      prompt.progress = progress
      return try await touch.call(client, prompt)
    }
  }

  /// Starts a call, and returns once the reader is armed.
  func armed<Value>(_ touch: Touch<Value>) async throws -> Running<Value, TouchProgress> {
    prepareReader(for: [])
    let call = begin(touch)
    if await call.next() == nil {
      Issue.record("The reader was never armed: \(try await call.value)")
    }
    return call
  }

  /// Makes a call and touches with each finger in turn. If the reader is armed once more after the
  /// last finger, the call is cancelled. The returned call has ended.
  func play<Value>(
    _ touch: Touch<Value>,
    with fingers: [String],
    _ prompt: Prompt = .plain
  ) async throws -> Running<Value, TouchProgress> {
    prepareReader(for: fingers)
    let call = begin(touch, prompt)
    var remainingFingers = fingers[...]
    while await call.next(where: { $0.kind == .waiting }) != nil {
      if let finger = remainingFingers.popFirst() {
        try present(finger)
      } else {
        call.cancel()
      }
    }
    return call
  }

  /// Returns the result of `play`. The default finger is the enrolled one, so a refusal is then one
  /// that no touch could have prevented.
  @discardableResult
  func touch<Value>(
    _ touch: Touch<Value>,
    with fingers: [String] = ["index"],
    _ prompt: Prompt = .plain
  ) async throws -> Value {
    let call = try await play(touch, with: fingers, prompt)
    return try await call.value
  }

  /// Returns why the call was refused, or nil if it was granted.
  func reason<Value>(
    _ touch: Touch<Value>,
    with fingers: [String] = ["index"],
    _ prompt: Prompt = .plain
  ) async -> Reason? {
    await refusalReason { try await self.touch(touch, with: fingers, prompt) }
  }

  /// Releases the token of `notes`, as text.
  func token(with finger: String = "index") async throws -> String {
    let token = try await touch(.token(), with: [finger])
    return token.secret.revealText()
  }
}
