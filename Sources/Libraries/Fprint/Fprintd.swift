import FingerKeySystem

/// Fingerprint readers and prints, through fprintd, with the caller's own polkit rights.
///
/// Each call has a connection of its own, and releases the reader before it returns. Cancelling the task ends the
/// call with the error `cancelled`. Progress is reported on the library's thread, so do not block there.
///
/// Besides the errors that it lists, every call can throw `unavailable`, `untrusted` and `stopped`. A call that takes
/// a reader can also throw `noReader`, `invalidUser`, `permissionDenied` and `readerFault`.
///
/// A match here is only what the reader reports to this process. It counts no failed scans and protects no secret.
/// For that, use the `FingerKey` library.
public struct Fprintd: Sendable {
  let address: String?

  /// Creates a client. It does not connect until the first call.
  ///
  /// - Parameter busAddress: The D-Bus address of the bus to use, or nil for the system bus.
  public init(busAddress: String? = nil) {
    address = busAddress
  }

  // MARK: Readers

  /// Lists the readers that are plugged in. It starts fprintd if needed, and never prompts.
  ///
  /// - Returns: The readers. The list is empty if there is none.
  /// - Throws: `unavailable` if fprintd is not installed or cannot start.
  public func readers() async throws(FprintError) -> [Reader] {
    try await FprintdSession.run(address: address, interactive: false) { $0.readers }
  }

  /// Checks whether open-fprintd answers in place of fprintd. It never prompts.
  ///
  /// - Returns: True for open-fprintd. It lets any user supply matches, so do not trust a match from it.
  /// - Throws: `unavailable` if neither is installed or can start.
  public func isOpenFprintd() async throws(FprintError) -> Bool {
    try await FprintdSession.run(address: address, interactive: false) { $0.isOpenFprintd }
  }

  // MARK: Prints

  /// Lists the enrolled fingers. polkit may prompt if they are another user's.
  ///
  /// - Parameters:
  ///   - reader: The reader on which the fingers are enrolled.
  ///   - user: The name of the user, or nil for the caller.
  /// - Returns: The fingers, sorted. The list is empty if none is enrolled.
  /// - Throws: `permissionDenied` if polkit does not allow it.
  public func fingers(
    on reader: Reader,
    of user: String? = nil
  ) async throws(FprintError) -> [Finger] {
    try await prints(on: reader, of: user).fingers
  }

  /// Lists the enrolled fingers together with the prints that have other names.
  package func prints(
    on reader: Reader,
    of user: String? = nil
  ) async throws(FprintError) -> ReaderPrints {
    try await FprintdSession.run(address: address, interactive: true) { session throws(FprintError) in
      let currentReader = try session.find(reader)
      return try await session.prints(of: user, on: currentReader)
    }
  }

  /// Enrolls a finger, which takes several touches. polkit usually prompts first.
  ///
  /// Any change to a user's prints makes the fingerkey service revoke that user's credentials. Cancelling the task
  /// before the last touch stores no print.
  ///
  /// - Parameters:
  ///   - finger: The finger to enroll.
  ///   - reader: The reader to use.
  ///   - user: The name of the user, or nil for the caller.
  ///   - replacing: Whether to replace an existing print of this finger. fprintd deletes the old print **before the
  ///     first touch**, so it is gone even if this call fails or is cancelled.
  ///   - patience: How long to wait for each touch.
  ///   - progress: Is called whenever the reader is ready for a touch.
  /// - Throws: `alreadyEnrolled` if the finger has a print and `replacing` is false. Also `busy`, `duplicate`,
  ///   `storageFull`, `enrollFailed`, `disconnected`, `slept` or `timedOut`.
  public func enroll(
    _ finger: Finger,
    on reader: Reader,
    for user: String? = nil,
    replacing: Bool = false,
    patience: Duration = .seconds(60),
    progress: @Sendable (EnrollProgress) -> Void = { _ in }
  ) async throws(FprintError) {
    try await withClaim(ofFirstFree: [reader], for: user) { session, claim throws(FprintError) in
      if !replacing {
        let prints = try await session.prints(of: user, on: claim.reader)
        if prints.fingers.contains(finger) {
          throw FprintError(.alreadyEnrolled)
        }
      }
      try await claim.enroll(finger, touchTimeout: patience, progress: progress)
    }
  }

  /// Deletes one print. polkit usually prompts first.
  ///
  /// Any change to a user's prints makes the fingerkey service revoke that user's credentials. Cancelling the task
  /// does not undo a deletion that fprintd has begun.
  ///
  /// - Parameters:
  ///   - finger: The finger whose print is deleted.
  ///   - reader: The reader on which it is enrolled.
  ///   - user: The name of the user, or nil for the caller.
  /// - Throws: `notEnrolled` if there is no such print. Also `busy`, `notDeleted` or `notDeletedFromReader`.
  public func delete(
    _ finger: Finger,
    on reader: Reader,
    of user: String? = nil
  ) async throws(FprintError) {
    try await withClaim(ofFirstFree: [reader], for: user) { session, claim throws(FprintError) in
      _ = try await session.call(
        .deleteEnrolledFinger,
        on: claim.reader,
        [.string(finger.rawValue)])
    }
  }

  /// Deletes all of a user's prints on one reader. polkit usually prompts first.
  ///
  /// Any change to a user's prints makes the fingerkey service revoke that user's credentials. Cancelling the task
  /// does not undo a deletion that fprintd has begun.
  ///
  /// - Parameters:
  ///   - reader: The reader on which the prints are enrolled.
  ///   - user: The name of the user, or nil for the caller.
  /// - Throws: `busy`, `notDeleted` or `notDeletedFromReader`.
  public func deleteAll(
    on reader: Reader,
    of user: String? = nil
  ) async throws(FprintError) {
    try await withClaim(ofFirstFree: [reader], for: user) { session, claim throws(FprintError) in
      _ = try await session.call(.deleteEnrolledFingers, on: claim.reader)
    }
  }

  // MARK: Verifying

  /// Waits for one touch, and compares it with the user's prints. It changes nothing.
  ///
  /// polkit may prompt if the prints are another user's. A match counts only after `progress` has received `waiting`.
  /// After a cancel or the time-out a match is never returned, but a no-match that has already arrived is.
  ///
  /// - Parameters:
  ///   - finger: The finger to compare with, or nil for any enrolled finger.
  ///   - reader: The reader to use.
  ///   - user: The name of the user, or nil for the caller.
  ///   - timeout: How long to wait for a usable touch, from when the reader is claimed.
  ///   - progress: Is called when the reader is ready, and for each touch that could not be used.
  /// - Returns: Whether the finger matched. A wrong finger is a result, not an error.
  /// - Throws: `notEnrolled` if there is no print to compare with. Also `busy`, `disconnected`, `slept` or `timedOut`.
  public func verify(
    _ finger: Finger? = nil,
    on reader: Reader,
    for user: String? = nil,
    timeout: Duration = .seconds(30),
    progress: @Sendable (VerifyProgress) -> Void = { _ in }
  ) async throws(FprintError) -> VerifyResult {
    try await verify(finger, onFirstFreeOf: [reader], for: user, timeout: timeout) { _, update in
      progress(update)
    }
  }

  /// Verifies on the first of `readers` that can be claimed. `progress` also receives which reader that is.
  package func verify(
    _ finger: Finger? = nil,
    onFirstFreeOf readers: [Reader],
    for user: String?,
    timeout: Duration,
    progress: @Sendable (Reader, VerifyProgress) -> Void
  ) async throws(FprintError) -> VerifyResult {
    try await withClaim(ofFirstFree: readers, for: user) { _, claim throws(FprintError) in
      let deadline = timeSinceBoot() + timeout
      return try await claim.verify(finger, until: deadline) { update in
        progress(claim.reader, update)
      }
    }
  }

  /// Opens a session in which polkit may prompt, and runs `body` while it holds one of `readers`.
  @EventLoop
  private func withClaim<Value: Sendable>(
    ofFirstFree readers: [Reader],
    for user: String?,
    _ body: @EventLoop (FprintdSession, ReaderClaim) async throws(FprintError) -> Value
  ) async throws(FprintError) -> Value {
    try await FprintdSession.run(address: address, interactive: true) { session throws(FprintError) in
      let pluggedIn = readers.compactMap { try? session.find($0) }
      return try await session.withClaim(ofFirstFree: pluggedIn, for: user) { claim throws(FprintError) in
        try await body(session, claim)
      }
    }
  }
}
