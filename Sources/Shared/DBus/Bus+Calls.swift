internal import CFingerKeySystemd
import FingerKeySystem

extension Bus {
  /// The largest reply that is read, in bytes.
  private static let replySizeLimit: Int = 16 * 1024 * 1024

  /// Sends a call now. Its reply can be awaited later, so that several calls can be in progress at once.
  ///
  /// A failure to send is reported when the reply is awaited.
  ///
  /// - Parameters:
  ///   - method: The name of the method.
  ///   - target: The object and the interface that have the method.
  ///   - values: The arguments.
  ///   - timeout: How long sd-bus waits before it makes up an error reply.
  ///   - interactive: Whether the callee may ask polkit to prompt the user.
  package func start(
    _ method: String,
    on target: BusTarget,
    _ values: [BusValue] = [],
    timeout: Duration = .seconds(5),
    interactive: Bool = false
  ) -> PendingCall {
    let replies = Mailbox<Result<BusMessage, BusError>>()
    let slot = BusSlot(firesOnce: true) { message in
      let reply = Result { () throws(BusError) in
        try RawMessage(borrowing: message).read(limit: Self.replySizeLimit)
      }
      replies.post(reply)
    }
    slot.onClose = {
      replies.post(.failure(.closed))
    }

    do throws(BusError) {
      let call = try makeCall(method, on: target, interactive: interactive)
      try call.append(values)
      try send(call, timeout: timeout, replyTo: slot)
    } catch {
      replies.post(.failure(error))
    }
    return PendingCall(replies: replies, callee: target.name)
  }

  /// Sends a call and waits for its reply. Cancelling the task ends the wait, but not the callee's work.
  @discardableResult
  package func call(
    _ method: String,
    on target: BusTarget,
    _ values: [BusValue] = [],
    timeout: Duration = .seconds(5)
  ) async throws(BusError) -> BusMessage {
    let pendingCall = start(method, on: target, values, timeout: timeout)
    return try await pendingCall.reply()
  }

  private func makeCall(
    _ method: String,
    on target: BusTarget,
    interactive: Bool
  ) throws(BusError) -> RawMessage {
    let call = try RawMessage { message in
      sd_bus_message_new_method_call(
        pointer,
        &message,
        target.name,
        target.path,
        target.interface,
        method)
    }
    let mayPrompt = CInt(flag: interactive)
    try BusError.check(sd_bus_message_set_allow_interactive_authorization(call.pointer, mayPrompt))
    return call
  }

  private func send(
    _ call: borrowing RawMessage,
    timeout: Duration,
    replyTo slot: BusSlot
  ) throws(BusError) {
    // sd-bus would read zero as its default time-out.
    let microseconds = max(timeout.microseconds, 1)
    // SAFETY: `call` is borrowed, so the message lives until this function returns.
    let message = call.pointer
    try add(slot) { handle, userData in
      sd_bus_call_async(pointer, &handle, message, BusSlot.callback, userData, microseconds)
    }
  }
}
