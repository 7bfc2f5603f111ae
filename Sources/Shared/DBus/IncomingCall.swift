internal import CFingerKeySystemd
import FingerKeySystem

/// A call to one of our methods. sd-bus has checked its signature. Only the first answer to it is sent.
@EventLoop
package final class IncomingCall {
  /// The caller's unique name. The bus sets it, so it cannot be forged.
  package let sender: String
  /// The name of the method.
  package let member: String
  /// This becomes nil when the call is answered, so that the message is freed on the loop's thread.
  private var message: RawMessage?

  init(_ message: consuming RawMessage) {
    sender = message.sender
    member = message.member
    self.message = consume message
  }

  /// Reads the arguments.
  ///
  /// - Throws: `tooLarge` if they take more than about `limit` bytes, or another error if the call has been answered.
  package func arguments(limit: Int) throws(BusError) -> BusMessage {
    guard let arguments = try message?.read(limit: limit) else { throw .closed }
    return arguments
  }

  /// Answers with results. If they cannot be sent, the caller receives an error instead.
  package func reply(_ values: [BusValue]) {
    guard let call = message?.pointer else { return }
    do throws(BusError) {
      let reply = try RawMessage { sd_bus_message_new_method_return(call, &$0) }
      try reply.append(values)
      try BusError.check(sd_bus_send(nil, reply.pointer, nil))
      message = nil
    } catch {
      fail(BusError(name: SD_BUS_ERROR_FAILED, message: error.message))
    }
  }

  /// Answers with an error.
  package func fail(_ failure: BusError) {
    guard let call = message?.pointer else { return }
    var error = sd_bus_error()
    sd_bus_error_set(&error, failure.name, failure.message)
    sd_bus_reply_method_error(call, &error)
    sd_bus_error_free(&error)
    message = nil
  }
}
