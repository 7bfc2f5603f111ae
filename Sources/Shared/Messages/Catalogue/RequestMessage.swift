/// What is wrong with the arguments or the options of a bus call.
package enum RequestMessage {
  // MARK: Options

  package static func unknownOption(option: String) -> Message {
    Message(
      "request.unknown-option",
      "This method has no option `{option}`; leave it out.",
      ["option": option])
  }

  package static func misspelledOption(option: String, nearest: String) -> Message {
    Message(
      "request.misspelled-option",
      "This method has no option `{option}`; the nearest is `{nearest}`.",
      ["option": option, "nearest": nearest])
  }

  package static func mustBeBoolean(option: String) -> Message {
    Message(
      "request.must-be-boolean",
      "`{option}` must be a boolean; correct the call.",
      ["option": option])
  }

  package static func mustBeNumber(option: String, minimum: Int) -> Message {
    Message(
      "request.must-be-number",
      "`{option}` must be a whole number from {minimum} up; correct the call.",
      ["option": option, "minimum": minimum])
  }

  package static func mustBeString(option: String) -> Message {
    Message(
      "request.must-be-string",
      "`{option}` must be a string; correct the call.",
      ["option": option])
  }

  package static func mustBeNonEmptyString(option: String) -> Message {
    Message(
      "request.must-be-non-empty-string",
      "`{option}` must be a string that is not empty; correct the call.",
      ["option": option])
  }

  package static func mustBeKeyAction(option: String) -> Message {
    Message(
      "request.must-be-key-action",
      "`{option}` must be register, sign-in or revoke; correct the call.",
      ["option": option])
  }

  package static func mustBeBytes(option: String) -> Message {
    Message(
      "request.must-be-bytes",
      "`{option}` must be an array of at least one byte; correct the call.",
      ["option": option])
  }

  package static let refreshNeedsTouch: Message = Message(
    "request.refresh-needs-touch",
    "Refreshing a token needs a touch; leave the password out.")

  // MARK: Sizes

  package static let tooLarge: Message = Message(
    "request.too-large",
    "The request is too large; a secret can have 64 KiB and a context 16 KiB.")

  package static let contextTooLarge: Message = Message(
    "request.context-too-large",
    "The context is larger than 16 KiB; store less in it.")

  package static let challengeTooLarge: Message = Message(
    "request.challenge-too-large",
    "The challenge is larger than 4 KiB; send a shorter one.")

  package static let passwordOptionTooLong: Message = Message(
    "request.password-option-too-long",
    "The password is too long; check it.")

  package static let passwordIsEmpty: Message = Message(
    "request.password-is-empty",
    "The password is empty; give at least one byte.")

  package static func passwordTooLong(limit: Int) -> Message {
    Message(
      "request.password-too-long",
      "The password is over {limit} bytes; give a shorter one.",
      ["limit": limit])
  }

  package static let secretIsEmpty: Message = Message(
    "request.secret-is-empty",
    "The secret is empty; give at least one byte.")

  package static func secretTooLarge(limit: Int) -> Message {
    Message(
      "request.secret-too-large",
      "The secret is over {limit} bytes; give a shorter one.",
      ["limit": limit])
  }

  package static let lastingHasNoLifetime: Message = Message(
    "request.lasting-has-no-lifetime",
    "A lasting token never expires; leave out its lifetime.")
}
