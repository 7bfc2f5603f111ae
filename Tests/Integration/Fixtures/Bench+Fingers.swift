import FingerKeyDBus
import FingerKeySystem
import Fprint
import Testing

typealias Enrolling = Running<Void, EnrollProgress>
typealias Verifying = Running<VerifyResult, VerifyProgress>

extension Bench {
  /// The reader of this model, as fprintd lists it.
  func listed(_ model: VirtualReader.Model = .chip) async throws -> Reader {
    let wantsStorage = model == .chip
    let readers = try await client.readers()
    let reader = readers.first { $0.name.containsIgnoringCase("storage") == wantsStorage }
    return try #require(reader)
  }

  func fingers(of user: String = "alice") async throws -> [Finger] {
    try await client.fingers(on: listed(), of: user)
  }

  /// Starts an enrollment.
  func enrolling(
    _ finger: Finger,
    for user: String = "alice",
    on model: VirtualReader.Model = .chip,
    replacing: Bool = false
  ) -> Enrolling {
    Enrolling { [self] progress in
      try await client.enroll(
        finger,
        on: listed(model),
        for: user,
        replacing: replacing,
        progress: progress)
    }
  }

  /// Enrolls a finger. `touch` is the word that the virtual reader takes as its print.
  func enroll(
    _ finger: Finger = .rightIndex,
    touch: String = "index",
    for user: String = "alice",
    on model: VirtualReader.Model = .chip,
    replacing: Bool = false
  ) async throws {
    let call = enrolling(finger, for: user, on: model, replacing: replacing)
    while await call.next() != nil {
      try reader(model).touch(touch)
    }
    try await call.value
  }

  /// Starts a verification, and returns once the reader is armed.
  func verifying(
    _ finger: Finger? = nil,
    on model: VirtualReader.Model = .chip
  ) async throws -> Verifying {
    let call = Verifying { [self] progress in
      try await client.verify(finger, on: listed(model), for: "alice", progress: progress)
    }
    if await call.next() == nil {
      Issue.record("The reader was never armed: \(try await call.value)")
    }
    return call
  }

  func verify(_ finger: Finger? = nil, touch: String) async throws -> VerifyResult {
    let call = try await verifying(finger)
    try chip.touch(touch)
    return try await call.value
  }

  /// Takes logind's name. Call the result with true to announce a sleep, and with false to end it.
  func logind() async throws -> @EventLoop (Bool) throws -> Void {
    let bus = try connect()
    try await bus.requestName(BusTarget.logind.name)
    return { isGoingToSleep in
      try bus.broadcast("PrepareForSleep", from: .logind, [.bool(isGoingToSleep)])
    }
  }
}
