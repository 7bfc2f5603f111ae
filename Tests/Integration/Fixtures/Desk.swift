import FingerKeyDBus
import FingerKeyProtocol
import FingerKeyService
import FingerKeySettings
import FingerKeySystem
import Fprint
import Testing

@testable import FingerKey

/// The account password of every test user.
let password: Secret = Secret("secret")
/// The service, for tests that call it without `Client`.
let serviceTarget: BusTarget = .service(ServiceLocations.bus)
/// The options of such a call, for alice.
let forAlice: BusValue = .dictionary(["user": .string("alice")])
/// The time-out of such a call. It is long enough for a busy machine.
let generousTimeout: Duration = .seconds(60)

/// A bench with the real service on it, and alice's right index finger enrolled as "index".
@EventLoop
final class Desk {
  let bench: Bench
  let platform: TestPlatform
  /// The reader that touches go to.
  var reader: VirtualReader
  private var service: Service?
  private var serviceTask: Task<Void, Never>?

  var alice: Client { client(for: "alice") }
  var bob: Client { client(for: "bob") }

  static func run(
    readers: [VirtualReader.Model]? = [.chip],
    _ body: @EventLoop (Desk) async throws -> Void
  ) async throws {
    try await Bench.run(readers: readers) { bench in
      if let model = readers?.first {
        try await bench.enroll(on: model)
      }
      let desk = Desk(bench, reader: bench.reader(readers?.first ?? .chip))
      try await desk.start()
      do {
        try await body(desk)
      } catch {
        Issue.record(error)
      }
      await desk.stop()
    }
  }

  /// Runs `body` with sign-in enabled and the token "old" stored. Both have been shown to work.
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
    self.bench = bench
    self.reader = reader
    platform = TestPlatform(printStore: bench.folder["prints"])
  }

  /// The tests run as root, which may act for any user.
  func client(for user: String?) -> Client {
    Client(user: user, busAddress: bench.address)
  }

  func start(
    idleTime: Duration = .seconds(3600),
    willStop: @escaping @EventLoop () -> Void = {}
  ) async throws {
    let newService = try await Service(
      platform: platform,
      stateDirectory: bench.folder["state"],
      busAddress: bench.address)
    service = newService
    serviceTask = Task {
      await newService.run(idleTime: idleTime) { willStop() }
    }
  }

  /// Stops the service. That also waits until it has released the reader.
  func stop() async {
    service?.stop()
    await waitForExit()
  }

  func waitForExit() async {
    service = nil
    await serviceTask.take()?.value
  }

  func restart(meanwhile: @EventLoop () async throws -> Void = {}) async throws {
    await stop()
    try await meanwhile()
    try await start()
  }

  /// What a sign-in and the token are refused with, in that order.
  func reasons() async -> [Reason?] {
    let signIn = await reason(.signIn())
    let token = await reason(.token())
    return [signIn, token]
  }

  /// Calls a method for alice by its name on the bus, with any options.
  @discardableResult
  func call(
    _ name: String,
    _ arguments: BusValue...,
    options: BusDictionary = [:]
  ) async throws -> [BusValue] {
    let method = try #require(MethodName(rawValue: name))
    return try await alice.call(method, arguments, options: options)
  }
}

extension Desk: ServiceUnderTest {
  var client: Client { alice }
  var accountPassword: Secret { password }

  func prepareReader(for fingers: [String]) {}

  func present(_ finger: String) throws {
    try reader.touch(finger)
  }

  func passTime(seconds: Int) {
    platform.pass(seconds)
  }

  func turnOffInSettings() {
    platform.settingsText = "enabled = no"
  }

  func removeReader() {
    bench.fprintd?.kill()
  }

  func enrollLeftThumb() async throws {
    try await restart { try await bench.enroll(.leftThumb, touch: "thumb") }
  }

  func revokeAll() async throws {
    try await alice.revoke(user: "alice")
  }
}
