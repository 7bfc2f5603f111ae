import FingerKeyDBus
import FingerKeyMessages

/// The event `refused`: the identities of the sentences in the error that follows it.
///
/// A D-Bus error has room for only a name and a text, so the identities need a signal.
package struct RefusedPayload: EventPayload, Equatable {
  package let messages: [Message]

  package init(messages: [Message]) {
    self.messages = messages
  }

  package init(_ fields: BusDictionary) {
    messages = [Message](busValue: fields[.messages])
  }

  package var event: EventName { .refused }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.messages] = messages.busValue
    return fields
  }
}
