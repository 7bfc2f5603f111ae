/// What is wrong with a name or another short text from a caller.
package enum InputMessage {
  package static let appIDIsEmpty: Message = Message(
    "input.app-id-is-empty",
    "The app id is empty; give a name such as org.example.Notes.")

  package static func appIDTooLong(limit: Int) -> Message {
    Message(
      "input.app-id-too-long",
      "The app id is longer than {limit} bytes; shorten it.",
      ["limit": limit])
  }

  package static func userNameTooLong(limit: Int) -> Message {
    Message(
      "input.user-name-too-long",
      "The user name is longer than {limit} bytes; shorten it.",
      ["limit": limit])
  }

  package static func serviceNameTooLong(limit: Int) -> Message {
    Message(
      "input.service-name-too-long",
      "The service name is longer than {limit} bytes; shorten it.",
      ["limit": limit])
  }

  package static func optionTooLong(option: String, limit: Int) -> Message {
    Message(
      "input.option-too-long",
      "The value of {option} is longer than {limit} bytes; shorten it.",
      ["option": option, "limit": limit])
  }

  package static let appIDHasControlCharacter: Message = Message(
    "input.app-id-has-control-character",
    "The app id holds a control character; remove it.")

  package static let userNameHasControlCharacter: Message = Message(
    "input.user-name-has-control-character",
    "The user name holds a control character; remove it.")

  package static let serviceNameHasControlCharacter: Message = Message(
    "input.service-name-has-control-character",
    "The service name holds a control character; remove it.")

  package static func optionHasControlCharacter(option: String) -> Message {
    Message(
      "input.option-has-control-character",
      "The value of {option} holds a control character; remove it.",
      ["option": option])
  }
}
