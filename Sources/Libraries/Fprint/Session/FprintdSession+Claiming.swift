import FingerKeyDBus
import FingerKeySystem

extension FprintdSession {
  /// fprintd needs a moment to close a reader whose last holder has just disconnected.
  private static let waitForDisconnect: Duration = .milliseconds(200)
  /// After a result, fprintd gives the finger up to 2 s to lift. Some readers report meanwhile that they are scanning.
  private static let waitForScanToEnd: Duration = .milliseconds(2500)
  /// The reader is closed after that, which can be slow too.
  private static let longestWait: Duration = .seconds(5)
  private static let retryInterval: Duration = .milliseconds(50)

  /// Claims a reader, runs `body`, and releases the reader however `body` ends.
  ///
  /// - Parameters:
  ///   - readers: The readers to try, in order.
  ///   - user: The user whose prints the claim is for, or nil for the caller.
  ///   - whenBusy: What to do if all of them are busy.
  ///   - body: The operation. It must not keep the claim.
  package func withClaim<Value>(
    ofFirstFree readers: [Reader],
    for user: String?,
    whenBusy: BusyReaderRule = .wait,
    _ body: @EventLoop (ReaderClaim) async throws(FprintError) -> Value
  ) async throws(FprintError) -> Value {
    let userArgument = try FprintdBus.argument(for: user)
    try await requireMachineIsAwake()
    let reader = try await claimFirstFree(of: readers, for: userArgument, whenBusy: whenBusy)
    let claim = ReaderClaim(session: self, reader: reader)
    let result: Result<Value, FprintError>
    do {
      result = .success(try await body(claim))
    } catch {
      result = .failure(error)
    }
    // The release runs in a new task, so that cancelling the caller cannot skip it.
    let releasing = EventLoop.start { await claim.release() }
    await releasing.value
    return try result.get()
  }

  /// fprintd suspends its readers as soon as logind announces a sleep, which may be before this session began.
  private func requireMachineIsAwake() async throws(FprintError) {
    let reply = try? await sleepQuery.take()?.reply()
    let wasAnnouncedEarlier = reply?[0]?.bool ?? false
    if wasAnnouncedEarlier || isAsleep { throw FprintError(.slept) }
  }

  private func claimFirstFree(
    of readers: [Reader],
    for user: BusValue,
    whenBusy: BusyReaderRule
  ) async throws(FprintError) -> Reader {
    let start = timeSinceBoot()
    let shortestWait = whenBusy == .waitOnlyForLift ? Self.waitForDisconnect : Self.waitForScanToEnd
    var candidates = readers
    var lastFault = FprintError(.noReader)
    while true {
      var busyReaders: [Reader] = []
      for reader in candidates {
        do {
          try await call(.claim, on: reader, [user])
          hasClaimed = true
          return reader
        } catch {
          // Any other error would be the same for the next reader.
          guard error.concernsOneReader else { throw error }
          if error.kind == .busy {
            busyReaders.append(reader)
          } else {
            lastFault = error
          }
        }
      }

      // Waiting helps only with a reader that is busy.
      if busyReaders.isEmpty { throw lastFault }
      if whenBusy == .fail { throw FprintError(.busy) }
      let waited = timeSinceBoot() - start
      if waited >= Self.longestWait { throw FprintError(.busy) }
      if waited >= shortestWait {
        let isWorthWaiting = await mayBeFreeSoon(anyOf: busyReaders, whenBusy: whenBusy)
        if !isWorthWaiting { throw FprintError(.busy) }
      }
      candidates = busyReaders
      await EventLoop.sleep(for: Self.retryInterval)
    }
  }

  private func mayBeFreeSoon(anyOf readers: [Reader], whenBusy: BusyReaderRule) async -> Bool {
    for reader in readers {
      let propertyReply = try? await reply(to: startReadingProperties(at: reader.path))
      let properties = DeviceProperties(propertyReply?[0])
      let isFingerPresent = properties.isFingerPresent ?? false
      let isScanning = properties.isScanning ?? false
      // The holder's scan ends when the finger lifts.
      if isFingerPresent { return true }
      // The holder is waiting for a touch, which may never come.
      if isScanning { continue }
      // The holder may be waiting for the caller's own prompt.
      if whenBusy == .waitOnlyForLift { continue }
      // The reader is probably being closed.
      return true
    }
    return false
  }
}
