import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySystem

/// A connection to the real or the scripted service.
///
/// The service treats one connection as one caller. Closing it cancels its calls.
@EventLoop
package protocol Connection: Sendable {
  /// Makes one call and returns its results. The last of the `arguments` is the options.
  func call(
    _ method: MethodName,
    _ arguments: [BusValue],
    progress: (@Sendable (TouchProgress) -> Void)?
  ) async throws(Refusal) -> [BusValue]

  func close()
}
