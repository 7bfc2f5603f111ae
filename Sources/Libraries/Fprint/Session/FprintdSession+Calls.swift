import FingerKeyDBus
import FingerKeySystem

extension FprintdSession {
  /// The time-out of a call that waits for no person. A reader can take seconds to open or to close.
  private static let callTimeout: Duration = .seconds(20)
  /// The time-out of a call for which polkit may prompt.
  private static let promptTimeout: Duration = .seconds(300)

  /// Lists a user's prints on one reader. A nil `user` is the caller.
  package func prints(
    of user: String?,
    on reader: Reader
  ) async throws(FprintError) -> ReaderPrints {
    let userArgument = try FprintdBus.argument(for: user)
    do {
      let reply = try await call(.listEnrolledFingers, on: reader, [userArgument])
      return ReaderPrints(reader: reader, names: reply[0]?.strings ?? [])
    } catch {
      // fprintd reports an empty list as an error.
      guard error.kind == .notEnrolled else { throw error }
      return ReaderPrints(reader: reader)
    }
  }

  /// Calls a method of a reader, and waits for the reply.
  ///
  /// polkit may prompt only if the session is interactive and `mayPrompt` is true.
  @discardableResult
  func call(
    _ method: DeviceMethod,
    on reader: Reader,
    _ values: [BusValue] = [],
    mayPrompt: Bool = true
  ) async throws(FprintError) -> BusMessage {
    let allowsPrompt = isInteractive && mayPrompt
    let timeout = allowsPrompt ? Self.promptTimeout : Self.callTimeout
    let pendingCall = bus.start(
      method.rawValue,
      on: FprintdBus.device(reader.path, at: fprintdOwner),
      values,
      timeout: timeout,
      interactive: allowsPrompt)
    return try await reply(to: pendingCall)
  }

  /// Asks for all properties of the reader at `path`. The first value of the reply is for `DeviceProperties`.
  func startReadingProperties(at path: String) -> PendingCall {
    let device = FprintdBus.device(path, at: fprintdOwner)
    return bus.start(
      "GetAll",
      on: device.with(interface: BusTarget.properties),
      [.string(FprintdBus.deviceInterface)],
      timeout: Self.callTimeout)
  }

  /// Waits for a reply. Meanwhile the watchdog checks polkitd too, because fprintd may be waiting for it.
  func reply(to call: PendingCall) async throws(FprintError) -> BusMessage {
    callsInProgress += 1
    defer { callsInProgress -= 1 }
    do {
      return try await call.reply()
    } catch {
      // The watchdog closes the connection when it finds a frozen service, and that makes the call fail.
      if let freeze { throw freeze }
      throw FprintError(bus: error)
    }
  }
}
