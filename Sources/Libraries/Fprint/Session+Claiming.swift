import FingerKeyDBus
import FingerKeySystem

extension Session {
  /// fprintd needs a moment to close a reader whose last holder has just disconnected.
  private static let shortWait: Duration = .milliseconds(200)
  /// After a result it gives a resting finger up to 2 s. Some readers still say that they are scanning meanwhile.
  private static let waitForScan: Duration = .milliseconds(2500)
  /// Closing the reader comes after that, and can be slow too.
  private static let longWait: Duration = .seconds(5)

  /// Holds the first of `readers` that can be had, for the length of `body`, and gives it back however that ends.
  ///
  /// A reader that is held but not scanning may be closing, or its holder may be waiting at a polkit prompt. A caller
  /// that could be that very prompt sets `isInHurry`, and then waits only for a finger to lift.
  package func withClaim<Value>(
    ofFirstFree readers: [Reader], for user: String?, isInHurry: Bool = false,
    _ body: @EventLoop (Claim) async throws(FprintError) -> Value
  ) async throws(FprintError) -> Value {
    let reader = try await claimFirstFree(of: readers, for: Self.argument(for: user), isInHurry: isInHurry)
    let claim = Claim(session: self, reader: reader)
    let outcome: Result<Value, FprintError>
    do { outcome = .success(try await body(claim)) } catch { outcome = .failure(error) }
    await EventLoop.start { await claim.release() }.value  // A new task, so that cancelling cannot skip it.
    return try outcome.get()
  }

  private func claimFirstFree(of readers: [Reader], for user: BusValue, isInHurry: Bool) async throws(FprintError)
    -> Reader
  {
    let start = timeSinceBoot()
    var candidates = readers
    var fault = FprintError(.noReader)
    while true {
      var busy: [Reader] = []
      for reader in candidates {
        do {
          try await call("Claim", on: reader, [user])
          hasClaimed = true
          return reader
        } catch {
          guard error.concernsOneReader else { throw error }
          if error.kind == .busy { busy.append(reader) } else { fault = error }
        }
      }
      if busy.isEmpty { throw fault }
      let waited = timeSinceBoot() - start
      if waited >= Self.longWait { throw FprintError(.busy) }
      let alwaysWaits = isInHurry ? Self.shortWait : Self.waitForScan
      if waited >= alwaysWaits, await !mayBeFreeSoon(anyOf: busy, isInHurry: isInHurry) { throw FprintError(.busy) }
      candidates = busy
      await EventLoop.sleep(for: .milliseconds(50))
    }
  }

  private func mayBeFreeSoon(anyOf readers: [Reader], isInHurry: Bool) async -> Bool {
    for reader in readers {
      let properties = try? await reply(startReadingProperties(at: reader.path))[0]?.dictionary
      let fingerIsDown = properties?["finger-present"]?.bool ?? false
      let isScanning = properties?["finger-needed"]?.bool ?? false
      if fingerIsDown { return true }
      if !isScanning, !isInHurry { return true }
    }
    return false
  }
}
