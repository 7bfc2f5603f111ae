/// What the client library and the scripted service report themselves.
package enum ClientMessage {
  package static let unsendableText: Message = Message(
    "client.unsendable-text",
    "A text holds a character that cannot be sent; remove it.")

  package static func methodIsNotScripted(method: String) -> Message {
    Message(
      "client.method-is-not-scripted",
      "The scripted service has no {method}; test that against the real service.",
      ["method": method])
  }
}
