import FingerKeyDBus
import FingerKeySystem
import Fprint
import Testing

typealias Enrolling = Running<Void, EnrollProgress>
typealias Verifying = Running<VerifyResult, VerifyProgress>

extension Bench {
  func listed(_ model: VirtualReader.Model = .chip) async throws -> Reader {
    try #require(try await client.readers().first { $0.name.containsIgnoringCase("storage") == (model == .chip) })
  }

  func fingers(of user: String = "alice") async throws -> [Finger] {
    try await client.fingers(on: listed(), of: user)
  }

  func enrolling(
    _ finger: Finger, for user: String = "alice", on model: VirtualReader.Model = .chip, replacing: Bool = false
  ) -> Enrolling {
    Enrolling { [self] in
      try await client.enroll(finger, on: listed(model), for: user, replacing: replacing, progress: $0)
    }
  }

  /// Enrolls the print that the word `touch` stands for.
  func enroll(
    _ finger: Finger = .rightIndex, touch: String = "index", for user: String = "alice",
    on model: VirtualReader.Model = .chip, replacing: Bool = false
  ) async throws {
    let call = enrolling(finger, for: user, on: model, replacing: replacing)
    while await call.next() != nil { try reader(model).touch(touch) }
    try await call.value
  }

  /// Returns once the reader is armed.
  func verifying(_ finger: Finger? = nil, on model: VirtualReader.Model = .chip) async throws -> Verifying {
    let call = Verifying { [self] in try await client.verify(finger, on: listed(model), for: "alice", progress: $0) }
    if await call.next() == nil { Issue.record("The reader was never armed: \(try await call.value)") }
    return call
  }

  func verify(_ finger: Finger? = nil, touch: String) async throws -> VerifyResult {
    let call = try await verifying(finger)
    try chip.touch(touch)
    return try await call.value
  }

  /// Plays logind's part in a sleep: call the result with true, then with false.
  func logind() async throws -> @EventLoop (Bool) throws -> Void {
    let bus = try connect()
    try await bus.requestName(BusTarget.logind.name)
    return { try bus.broadcast("PrepareForSleep", from: .logind, [.bool($0)]) }
  }
}
