import FingerKeySystem

/// Fingerprint readers and prints, through fprintd, with the caller's own polkit rights.
///
/// Each call has a connection of its own and gives the reader back before it returns. Cancelling the task cancels the
/// call. Progress arrives on the library's thread, so do not block there. A nil `user` is the caller.
///
/// A match here is only the reader's word to this process. It counts no misses and protects no secret; for that,
/// use the `FingerKey` library.
public struct Fprintd: Sendable {
  private let address: String?

  /// Uses the system bus, or the bus at `busAddress`.
  public init(busAddress: String? = nil) { address = busAddress }

  /// The readers that are plugged in. It starts fprintd and never prompts.
  public func readers() async throws(FprintError) -> [Reader] {
    try await Session.run(address: address, interactive: false) { $0.readers }
  }

  /// Whether open-fprintd stands in for fprintd. It never prompts.
  public func isOpenFprintd() async throws(FprintError) -> Bool {
    try await Session.run(address: address, interactive: false) { $0.isOpenFprintd }
  }

  /// The readers now, and again whenever one comes or goes. Only a running fprintd notices that, so this starts it
  /// again each time it exits. The stream ends with an `FprintError` if it cannot be started.
  public func watchReaders() -> AsyncThrowingStream<[Reader], any Error> {
    AsyncThrowingStream(bufferingPolicy: .bufferingNewest(16)) { stream in
      let watcher = EventLoop.start {
        do { try await watchReaders { stream.yield($0) } } catch { stream.finish(throwing: error) }
      }
      stream.onTermination = { _ in watcher.cancel() }
    }
  }

  /// The enrolled fingers. polkit may prompt if they are another user's.
  public func fingers(on reader: Reader, of user: String? = nil) async throws(FprintError) -> [Finger] {
    try await prints(on: reader, of: user).fingers
  }

  package func prints(on reader: Reader, of user: String? = nil) async throws(FprintError) -> ReaderPrints {
    try await Session.run(address: address, interactive: true) { session throws(FprintError) in
      try await session.prints(of: user, on: session.find(reader))
    }
  }

  /// Enrolls a finger. polkit usually prompts first. It times out if no touch comes for `patience`.
  ///
  /// With `replacing`, fprintd deletes the old print **before the first touch**, so it is gone even if this fails.
  public func enroll(
    _ finger: Finger, on reader: Reader, for user: String? = nil, replacing: Bool = false,
    patience: Duration = .seconds(60), progress: @Sendable (EnrollProgress) -> Void = { _ in }
  ) async throws(FprintError) {
    try await withClaim(ofFirstFree: [reader], for: user) { session, claim throws(FprintError) in
      if !replacing, try await session.prints(of: user, on: claim.reader).fingers.contains(finger) {
        throw FprintError(.alreadyEnrolled)
      }
      try await claim.enroll(finger, patience: patience, progress: progress)
    }
  }

  /// Waits for one touch and compares it with `finger`, or with any enrolled finger. A match counts only after
  /// `progress` has heard `waiting`.
  public func verify(
    _ finger: Finger? = nil, on reader: Reader, for user: String? = nil, timeout: Duration = .seconds(30),
    progress: @Sendable (VerifyProgress) -> Void = { _ in }
  ) async throws(FprintError) -> VerifyResult {
    try await verify(finger, onFirstFreeOf: [reader], for: user, timeout: timeout) { progress($1) }
  }

  package func verify(
    _ finger: Finger? = nil, onFirstFreeOf readers: [Reader], for user: String?, timeout: Duration,
    progress: @Sendable (Reader, VerifyProgress) -> Void
  ) async throws(FprintError) -> VerifyResult {
    try await withClaim(ofFirstFree: readers, for: user) { _, claim throws(FprintError) in
      try await claim.verify(finger, until: timeSinceBoot() + timeout) { progress(claim.reader, $0) }
    }
  }

  /// Deletes one print. polkit usually prompts first.
  public func delete(_ finger: Finger, on reader: Reader, of user: String? = nil) async throws(FprintError) {
    try await withClaim(ofFirstFree: [reader], for: user) { session, claim throws(FprintError) in
      _ = try await session.call("DeleteEnrolledFinger", on: claim.reader, [.string(finger.rawValue)])
    }
  }

  /// Deletes all of the user's prints on this reader. polkit usually prompts first.
  public func deleteAll(on reader: Reader, of user: String? = nil) async throws(FprintError) {
    try await withClaim(ofFirstFree: [reader], for: user) { session, claim throws(FprintError) in
      _ = try await session.call("DeleteEnrolledFingers2", on: claim.reader)
    }
  }

  @EventLoop
  private func withClaim<Value: Sendable>(
    ofFirstFree readers: [Reader], for user: String?,
    _ body: @EventLoop (Session, Claim) async throws(FprintError) -> Value
  ) async throws(FprintError) -> Value {
    try await Session.run(address: address, interactive: true) { session throws(FprintError) in
      try await session.withClaim(ofFirstFree: readers.compactMap { try? session.find($0) }, for: user) {
        claim throws(FprintError) in
        try await body(session, claim)
      }
    }
  }

  @EventLoop
  private func watchReaders(_ report: ([Reader]) -> Void) async throws(FprintError) {
    var reported: [String]?
    while !Task.isCancelled {
      try await Session.run(address: address, interactive: false) { session in
        session.stopWatchingForFreeze()
        let names = session.readers.map(\.name)
        if exchange(&reported, with: names) != names { report(session.readers) }
        while let event = await session.events.next() {
          if case .readersChanged = event { return }
          if case .stopped = event { return await EventLoop.sleep(for: .seconds(1)) }
        }
      }
    }
  }
}
