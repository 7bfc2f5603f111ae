import FingerKeyDBus
import FingerKeySystem

/// A session that is finding fprintd and its readers, while its owner does other work. The owner must call `close`.
@EventLoop
package struct OpeningSession {
  let session: FprintdSession
  private let discovery: Task<FprintError?, Never>

  /// - Parameters:
  ///   - address: The address of the bus, or nil for the system bus.
  ///   - interactive: Whether polkit may prompt the user.
  package init(address: String?, interactive: Bool) throws(FprintError) {
    guard let bus = try? Bus(address: address) else {
      throw FprintError(.unavailable)
    }
    let session = FprintdSession(bus: bus, isInteractive: interactive)
    self.session = session
    discovery = EventLoop.start {
      do throws(FprintError) {
        try await session.discover()
        return nil
      } catch {
        return error
      }
    }
  }

  func waitUntilOpen() async throws(FprintError) {
    let failure = await withTaskCancellationHandler {
      await discovery.value
    } onCancel: { [discovery] in
      discovery.cancel()
    }
    if let failure { throw failure }
  }

  package func close() {
    discovery.cancel()
    session.stopWatchingForFreeze()
    session.bus.close()
  }
}
