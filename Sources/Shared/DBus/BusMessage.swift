/// A reply, a signal or the arguments of a call, copied out of sd-bus.
package struct BusMessage: Sendable {
  /// The sender's unique name. The bus sets it, so it cannot be forged.
  package let sender: String
  /// The connection to which the message was addressed. It is nil for a broadcast.
  package let destination: String?
  package let path: String
  /// The name of the method or the signal.
  package let member: String
  package let signature: String
  package let values: [BusValue]

  /// The value at `index`, or nil if the message has none there.
  package subscript(index: Int) -> BusValue? {
    guard values.indices.contains(index) else { return nil }
    return values[index]
  }
}
