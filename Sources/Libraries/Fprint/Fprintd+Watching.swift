import FingerKeySystem

extension Fprintd {
  /// How many lists the stream keeps for a slow consumer. Older ones are dropped.
  private static let bufferedListCount: Int = 16
  /// The pause between fprintd's exit and the call that starts it again.
  private static let restartDelay: Duration = .seconds(1)

  /// Reports the readers now, and again whenever one is plugged in or removed. It never prompts.
  ///
  /// Only a running fprintd notices such a change, so this starts fprintd again each time it exits. To stop watching,
  /// cancel the task that reads the stream, or release the stream.
  ///
  /// - Returns: A stream of complete lists. It ends with an `FprintError` if fprintd cannot be started.
  public func watchReaders() -> AsyncThrowingStream<[Reader], any Error> {
    AsyncThrowingStream(bufferingPolicy: .bufferingNewest(Self.bufferedListCount)) { stream in
      let watcher = EventLoop.start {
        do {
          try await reportReadersUntilCancelled { stream.yield($0) }
        } catch {
          stream.finish(throwing: error)
        }
      }
      stream.onTermination = { _ in watcher.cancel() }
    }
  }

  @EventLoop
  private func reportReadersUntilCancelled(_ report: ([Reader]) -> Void) async throws(FprintError) {
    var reportedNames: [String]?
    while !Task.isCancelled {
      // Each session lists the readers once, and ends when that list may be out of date.
      try await FprintdSession.run(address: address, interactive: false) { session in
        session.stopWatchingForFreeze()
        let names = session.readers.map(\.name)
        if names != reportedNames {
          reportedNames = names
          report(session.readers)
        }
        while let event = await session.events.next() {
          switch event {
          case .readersChanged:
            return
          case .stopped:
            await EventLoop.sleep(for: Self.restartDelay)
            return
          case .device, .sleepChanged:
            continue
          }
        }
      }
    }
  }
}
