import FingerKeyDBus
import FingerKeyService
import FingerKeySystem
import Fprint
import Testing

@testable import FingerKey

let notes: AppID = "org.example.Notes"
let password = Secret("secret")

/// A bench with the real service on it, and alice's right index finger enrolled as "index".
@EventLoop
final class Desk {
  let bench: Bench
  let host: TestPlatform
  var reader: VirtualReader
  private var running: (service: Service, task: Task<Void, Never>)?

  var alice: Client { Client(user: "alice", busAddress: bench.address) }
  var misses: Int { get async throws { try await alice.status(readers: false).misses } }

  static func run(readers: [VirtualReader.Model]? = [.chip], _ body: @EventLoop (Desk) async throws -> Void)
    async throws
  {
    try await Bench.run(readers: readers) { bench in
      if let model = readers?.first { try await bench.enroll(on: model) }
      let desk = Desk(bench, reader: bench.reader(readers?.first ?? .chip))
      try await desk.start()
      do { try await body(desk) } catch { Issue.record(error) }
      await desk.stop()
    }
  }

  /// With sign-in enabled and the token "old" stored, which have both been shown to work.
  static func ready(_ body: @EventLoop (Desk) async throws -> Void) async throws {
    try await run { desk in
      try await desk.touch(.enable)
      try await desk.touch(.store("old"))
      try await desk.touch(.signIn())
      try #require(try await desk.token() == "old")
      try await body(desk)
    }
  }

  private init(_ bench: Bench, reader: VirtualReader) {
    (self.bench, self.reader) = (bench, reader)
    host = TestPlatform(printStore: bench.folder["prints"])
  }

  func start(idleTime: Duration = .seconds(3600), willStop: @escaping @EventLoop () -> Void = {}) async throws {
    let service = try await Service(host: host, stateDirectory: bench.folder["state"], busAddress: bench.address)
    running = (service, Task { await service.run(idleTime: idleTime) { willStop() } })
  }

  func stop() async {
    running?.service.stop()
    await waitForExit()
  }

  func waitForExit() async { await running.take()?.task.value }

  /// Stopping also waits until the service has given the reader back.
  func restart(meanwhile: @EventLoop () async throws -> Void = {}) async throws {
    await stop()
    try await meanwhile()
    try await start()
  }

  func begin<Value>(_ touch: Touch<Value>, _ prompt: Prompt = Prompt(reason: nil)) -> Running<Value, TouchProgress> {
    Running { [alice] progress in
      var prompt = prompt
      prompt.progress = progress
      return try await touch.call(alice, prompt)
    }
  }

  /// Returns once the reader is armed.
  func armed<Value>(_ touch: Touch<Value>) async throws -> Running<Value, TouchProgress> {
    let call = begin(touch)
    if await call.next() == nil { Issue.record("The reader was never armed: \(try await call.value)") }
    return call
  }

  /// Touches with each finger in turn, for as long as the reader is armed. By default that is the right finger, so
  /// a refusal is one that no touch would have helped.
  @discardableResult
  func touch<Value>(_ touch: Touch<Value>, with fingers: [String] = ["index"], _ prompt: Prompt = Prompt(reason: nil))
    async throws -> Value
  {
    let call = begin(touch, prompt)
    var fingers = fingers[...]
    while await call.next(where: { $0.kind == .waiting }) != nil {
      if let finger = fingers.popFirst() { try reader.touch(finger) } else { call.cancel() }
    }
    return try await call.value
  }

  /// Nil if it was granted.
  func reason<Value>(_ touch: Touch<Value>, with fingers: [String] = ["index"], _ prompt: Prompt = Prompt(reason: nil))
    async -> Reason?
  {
    await refusal { try await self.touch(touch, with: fingers, prompt) }?.reason
  }

  /// What sign-in and the token are refused with.
  func reasons() async -> [Reason?] { [await reason(.signIn()), await reason(.token())] }

  func token(with finger: String = "index") async throws -> String {
    try await touch(.token(), with: [finger]).secret.revealText()
  }

  /// Calls a method that `Client` has no word for.
  @discardableResult
  func call(_ method: String, _ arguments: BusValue..., options: BusDictionary = [:]) async throws -> [BusValue] {
    try await alice.call(method, arguments, options: options)
  }
}

/// A call that needs a touch.
struct Touch<Value: Sendable>: Sendable {
  let call: @EventLoop @Sendable (Client, Prompt) async throws -> Value
}

extension Touch<Void> {
  static let enable = Touch { try await $0.enable(password: password, enrollment: nil, prompt: $1) }
  static let verify = Touch { try await $0.verify(prompt: $1) }

  static func signIn(_ service: String = "sudo") -> Self {
    Touch { try await $0.call("SignIn", [.string(service)], $1) }
  }

  static func store(
    _ text: String, for app: AppID = notes, account: String? = nil, context: String? = nil,
    lifetime: Lifetime = .standard
  ) -> Self {
    Touch {
      try await $0.storeToken(
        Secret(text), for: app, account: account, context: context, lifetime: lifetime, prompt: $1)
    }
  }

  static func refresh(_ exchange: @escaping @EventLoop @Sendable () async throws -> String) -> Self {
    Touch { try await $0.refreshToken(for: notes, prompt: $1) { _ in Secret(try await exchange()) } }
  }
}

extension Touch<Token> {
  static func token(for app: AppID = notes, account: String? = nil) -> Self {
    Touch { try await $0.token(for: app, account: account, prompt: $1) }
  }
}

/// Nil if `body` succeeds.
@EventLoop
func refusal<Value>(of body: @EventLoop () async throws -> Value) async -> Refusal? {
  do {
    _ = try await body()
    return nil
  } catch {
    if !(error is Refusal) { Issue.record(error) }
    return error as? Refusal
  }
}
